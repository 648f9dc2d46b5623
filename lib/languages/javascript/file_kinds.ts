export function isHtml(path: string): boolean {
  return /\.html?$/.test(path);
}

/** A document that may hold scripts. */
export function isPage(path: string): boolean {
  return isHtml(path) || path.endsWith(".mdx");
}

export function isStyleSheet(path: string): boolean {
  return /\.(p?css|postcss|s[ac]ss|less|styl)$/.test(path);
}
