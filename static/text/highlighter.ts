/** A run of text and the classes that colour it. */
export type Token = [text: string, classes: string];

/** Each line is a JSON list of tokens, so that handing over a long file is cheap and only visible lines are parsed. */
export type Highlighter = (code: string, language: string) => Promise<string[]>;
