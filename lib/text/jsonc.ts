import { parse, type ParseError, printParseErrorCode, visit } from "jsonc-parser";

/** JSON as people write it, with comments and trailing commas. Of broken text, the part that can be made out is kept. */
export function parseJsonc(text: string): { value: unknown; fault?: { reason: string; line: number } } {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  if (errors.length === 0) return { value };
  const reason = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, " $&").toLowerCase();
  return { value, fault: { reason, line: text.slice(0, errors[0].offset).split("\n").length } };
}

export function commentsIn(text: string): string[] {
  const comments: string[] = [];
  visit(text, { onComment: (offset, length) => void comments.push(text.slice(offset, offset + length)) });
  return comments;
}
