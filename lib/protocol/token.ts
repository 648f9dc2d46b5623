/** A token is a key to the explorer, followed by a second key if its holder may also approve tools. */
export function withApproval(token: string, approvalKey: string): string {
  return `${token}.${approvalKey}`;
}

export function withoutApproval(token: string): string {
  return token.split(".")[0];
}
