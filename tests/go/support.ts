/** Go files from their text, each in the package of its folder unless it names one, in the module `x.io/m`. */
export function goModule(files) {
  const withClause = ([path, text]) => {
    const name = path.includes("/") ? path.split("/").at(-2) : "main";
    return [path, path.endsWith(".go") && !/\bpackage \w/.test(text) ? `package ${name}; ${text}` : text];
  };
  return { "go.mod": "module x.io/m\n", ...Object.fromEntries(Object.entries(files).map(withClause)) };
}

/** The places of the lines that end in a comment with this word, as `file:line`. */
export function marked(files, word) {
  return Object.entries(files).flatMap(([path, text]) =>
    text.split("\n").flatMap((line, at) => line.split("//")[1]?.split(" ").includes(word) ? `${path}:${at + 1}` : [])
  ).sort();
}
