// @ts-check

/**
 * Deno's arguments for running the explorer. Naming a config keeps Deno from finding the repo's. Left alone, V8 lets
 * each heap grow to four times what is in use before it collects, which costs a large repo 700 MB.
 * @param {string} config
 * @param {string} main
 * @returns {string[]}
 */
export function denoArguments(config, main) {
  return ["run", "-A", "--v8-flags=--heap-growing-percent=40", "--config", config, main];
}
