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

export function isDeclaration(path: string): boolean {
  return /\.d\.[mc]?ts$/.test(path);
}

/** A declaration file with no imports or exports, whose names every file sees. */
export function isAmbient(path: string, text: string): boolean {
  return isDeclaration(path) && !/^(import|export)\b/m.test(text);
}
