// @ts-check

/**
 * Deno's arguments for running the explorer. Naming a config keeps Deno from finding the repo's. Left alone, V8 lets
 * each heap grow to four times what is in use before it collects, which costs a large repo 700 MB. Below 64 MB
 * there is little to win, and collecting takes up to a tenth of a scan.
 * @param {string} config
 * @param {string} main
 * @returns {string[]}
 */
export function denoArguments(config, main) {
  return ["run", "-A", "--v8-flags=--heap-growing-percent=40,--initial-old-space-size=64", "--config", config, main];
}
