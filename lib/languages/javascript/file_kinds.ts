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

export function isFlow(path: string, text: string): boolean {
  return /\.[mc]?jsx?$/.test(path) && /@(no)?flow\b|^(import|export) (opaque )?type(of)? /m.test(text);
}
