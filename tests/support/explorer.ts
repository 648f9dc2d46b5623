import { playClaude } from "./claude.ts";
import { makeRepo } from "./repos.ts";
import { SHOP } from "./shop.ts";
import { connectPage } from "./socket.ts";

async function withResources(build) {
  await using resources = new AsyncDisposableStack();
  const built = await build(resources);
  const owned = resources.move();
  return { ...built, [Symbol.asyncDispose]: () => owned.disposeAsync() };
}

async function start(resources, { files = SHOP, prepare, ...options }) {
  const repo = resources.use(makeRepo(files));
  repo.commit("Start");
  await prepare?.(repo);
  return { repo, claude: resources.use(await playClaude(repo, options)) };
}

/** A committed repo and the real process with Claude's part played, and a socket in the page's place. */
export function withSocket(options = {}) {
  return withResources(async (resources) => {
    const { repo, claude } = await start(resources, options);
    return { repo, claude, page: resources.use(await connectPage(await claude.link())) };
  });
}

/** The same with the page open in Chromium. */
export function withPage({ window, ...options } = {}) {
  return withResources(async (resources) => {
    const { repo, claude } = await start(resources, options);
    // Playwright is slow to load, and many files need only the socket.
    const { launchBrowser } = await import("./browser.ts");
    const browser = resources.use(await launchBrowser());
    return { repo, claude, browser, page: await browser.open(await claude.link(), window) };
  });
}

export function panelFiles(repo) {
  return [...Deno.readDirSync(repo.path(".explorer/panels"))].map(({ name }) => `.explorer/panels/${name}`)
    .filter((path) => path.endsWith(".json")).sort();
}
