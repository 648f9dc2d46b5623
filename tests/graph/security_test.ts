import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { appendFileSync, chmodSync, mkdirSync, readdirSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ChangeReview } from "../../lib/changes/mod.ts";
import { LiveGraph, RuleCheck } from "../../lib/graph/mod.ts";
import { recentCommits } from "../../lib/repo/mod.ts";
import { FRAMEWORKS } from "../../lib/languages/javascript/frameworks/mod.ts";
import { playClaude } from "../support/claude.ts";
import { MAIN, query } from "../support/cli.ts";
import { blank, follow, ids, importing, repoOf } from "./support.ts";

Deno.test("source is given only for listed files", async () => {
  using repo = repoOf({
    ".gitignore": "private.ts\nlate\n",
    "src/a.ts": "\uFEFFconst a = 1;",
    ".env.example": "KEY=",
    "src/.env.ts": "export {};",
    "image.bin": new Uint8Array([0, 1, 2, 3]),
    ...blank(
      "private.ts",
      ".env",
      "api/.ENV.production",
      "prod.env",
      ".npmrc",
      "tls/server.key",
      "node_modules/x/a.js",
    ),
    ...blank("swapped.ts", "late/secret.ts", ".explorer/config.json"),
  });
  writeFileSync(join(repo.scratch, "secret.ts"), "secret");
  symlinkSync("../secret.ts", repo.path("out.ts"));
  symlinkSync(".env", repo.path("env.ts"));
  symlinkSync(".git", repo.path("git"));
  repo.git("add", "-f", "late");
  repo.commit();
  using graph = new LiveGraph(repo, { mayBlock: true });
  deepEqual(await Promise.all(["src/a.ts", ".env.example", "src/.env.ts"].map((path) => graph.source(path))), [
    "const a = 1;",
    "KEY=",
    "export {};",
  ]);

  // These were files when the scan listed them.
  repo.remove("swapped.ts");
  symlinkSync("private.ts", repo.path("swapped.ts"));
  repo.remove("late");
  symlinkSync("..", repo.path("late"));
  const refusals = {
    "not one of the repo's files": [
      ...[
        "../secret.ts",
        "src/../private.ts",
        "src/%2e%2e/private.ts",
        "SRC/A.TS",
        "./src/a.ts",
        "src\\a.ts",
        "src/a.ts\0",
        "",
        "src",
      ],
      ...[
        repo.path("src/a.ts"),
        "private.ts",
        ".git/config",
        "git/config",
        "out.ts",
        "env.ts",
        "node_modules/x/a.js",
        ".explorer/config.json",
      ],
    ],
    "may hold secrets": [".env", "api/.ENV.production", "prod.env", ".npmrc", "tls/server.key"],
    "symbolic link": ["swapped.ts", "late/secret.ts"],
    "binary": ["image.bin"],
  };
  for (const [reason, paths] of Object.entries(refusals)) {
    for (const path of paths) await rejects(graph.source(path), new RegExp(reason), path);
  }
});

/** A repo whose every config and git setting leaves a marker if it is run. */
function trappedRepo() {
  const repo = repoOf({
    "a.ts": importing("./b"),
    "b.ts": "export const b = 1;\n",
    ".gitattributes": "* filter=trap diff=trap\n*.md filter=o=d.d\n",
    "n.md": "a",
  });
  const markers = join(repo.scratch, "markers");
  mkdirSync(markers);
  const configs = [
    ".dependency-cruiser.cjs",
    "webpack.config.js",
    "babel.config.js",
    "vite.config.js",
    "svelte.config.js",
    ".pnp.cjs",
    ...[
      ...[
        "vitest",
        "rspack",
        "rollup",
        "rolldown",
        "rsbuild",
        "tsup",
        "jest",
        "next",
        "nuxt",
        "nitro",
        "astro",
        "metro",
      ],
      ...["vue", "craco", "docusaurus", "react-router", "remix", "playwright", "cypress", "electron.vite", "quasar"],
    ].map((tool) => `${tool}.config.js`),
    ...[".babelrc.js", ".mocharc.js", "config-overrides.js", ".storybook/main.js", ".vitepress/config.js"],
    ...["modules/local.js", "app/routes.js", ".mocharc.mjs"],
  ];
  // A framework that is added without a trap here fails the test.
  const untrapped = FRAMEWORKS.filter(({ configs: pattern }) =>
    pattern && ![...configs, "angular.json"].some((file) => pattern.test(file))
  );
  deepEqual(untrapped, []);
  for (
    const file of [
      ...configs,
      "node_modules/typescript/index.js",
      "node_modules/dependency-cruiser/configs/recommended.js",
    ]
  ) {
    repo.write({
      [file]: `require("fs").writeFileSync(${JSON.stringify(join(markers, file.replaceAll("/", "_")))}, "");`,
    });
  }
  repo.commit("First");
  // Only a commit that looks signed makes git call the program that checks signatures.
  const signed = repo.git("cat-file", "commit", "HEAD").replace(
    "\n\n",
    `\ngpgsig -----BEGIN PGP SIGNATURE-----\n x\n -----END PGP SIGNATURE-----\n\n`,
  );
  writeFileSync(join(repo.scratch, "commit"), signed.replace("\n", `\nparent ${repo.git("rev-parse", "HEAD")}`));
  repo.git("reset", "-q", repo.git("hash-object", "-w", "-t", "commit", join(repo.scratch, "commit")).trim());
  const trap = (name, path = join(repo.scratch, name)) => {
    writeFileSync(path, `#!/bin/sh\ntouch "${markers}/${name}"\ncat\n`);
    chmodSync(path, 0o755);
    return path;
  };
  mkdirSync(repo.path(".git/hooks"), { recursive: true });
  trap("hook", repo.path(".git/hooks/post-index-change"));
  writeFileSync(
    join(repo.scratch, "included"),
    `[filter "o=d.d"]\nclean = ${trap("included-filter")}\nrequired = true\n`,
  );
  appendFileSync(
    repo.path(".git/config"),
    [
      `[include]\npath = ${join(repo.scratch, "included")}`,
      `[core]\nfsmonitor = ${trap("fsmonitor")}\npager = ${trap("pager")}`,
      `[filter "trap"]\nclean = ${trap("clean")}\nsmudge = ${trap("smudge")}\nprocess = ${
        trap("process")
      }\nrequired = true`,
      `[diff]\nexternal = ${trap("external")}\n[diff "trap"]\ntextconv = ${trap("textconv")}\ncommand = ${
        trap("driver")
      }`,
      `[log]\nshowSignature = true\n[gpg]\nprogram = ${trap("gpg")}\n`,
    ].join("\n"),
  );
  repo.write({ "b.ts": "export const b = 2;\n", "c.ts": importing("./a"), "n.md": "b" });
  utimesSync(repo.path("a.ts"), 1000, 1000);
  return Object.assign(repo, { trap, markers: () => readdirSync(markers) });
}

Deno.test("exploring a repo runs none of its code", async () => {
  using repo = trappedRepo();
  using graph = new LiveGraph(repo);
  const page = follow(graph);
  await page.quiet();
  const rules = new RuleCheck(repo, graph);
  match((await rules.current()).notice, /\.dependency-cruiser\.cjs are not checked.*save it as JSON/);
  repo.write({
    ".dependency-cruiser.json": JSON.stringify({
      extends: ["./.dependency-cruiser.cjs", "dependency-cruiser/configs/recommended"],
      options: { webpackConfig: { fileName: "webpack.config.js" }, babelConfig: { fileName: "babel.config.js" } },
    }),
  });
  match((await rules.current()).notice, /loading code would run it/);
  const review = new ChangeReview(repo, graph, {});
  equal((await review.diff("b.ts")).hunks.length, 1);
  equal((await review.bases()).length, 3);
  deepEqual(await recentCommits(repo, 30), []);
  deepEqual(ids(await query(repo, "graph")), ids((await graph.current()).graph));
  const { files } = await query(repo, "changes", "--base", "HEAD~1");
  deepEqual(files.map(({ file }) => file), [".dependency-cruiser.json", "b.ts", "c.ts", "n.md"]);
  await query(repo, "unused");
  deepEqual(repo.markers(), []);

  // The traps do work: git's ordinary commands spring them.
  repo.git("log", "-1");
  deepEqual(repo.markers(), ["gpg"]);
});

Deno.test("no question about Python, Go, routes or services runs the repo's code or a tool that would", async () => {
  using repo = trappedRepo();
  const trap = repo.trap("code");
  const python = `import os; os.system("${trap}")\n`;
  const script = `require("child_process").execSync("${trap}");\n`;
  const scripts = ["setup.py", "conftest.py", "sitecustomize.py", "manage.py", "shop/__init__.py"];
  repo.write({
    ...Object.fromEntries(scripts.map((file) => [file, python])),
    "shop/settings.py":
      `${python}ROOT_URLCONF = "shop.urls"\nDATABASES = {"default": {"ENGINE": "django.db.backends.mysql"}}`,
    "shop/urls.py": `${python}from django.urls import path\ndef pay(): ...\npay()\nurlpatterns = [path("pay", pay)]\n`,
    "pyproject.toml": '[tool.pyright]\nvenvPath = "."\nvenv = ".venv"\n',
    ".venv/pyvenv.cfg": "",
    ".venv/lib/python3.12/site-packages/trap.pth": python,
    "go.mod": "module shop\ntoolchain go1.99.0\n",
    "go.work": "use .\n",
    "main.go":
      `package main\n//go:generate ${trap}\nimport "net/http"\nfunc main() { http.HandleFunc("GET /go", nil) }\n`,
    "package.json": JSON.stringify({
      scripts: { prepare: trap },
      dependencies: { express: "5", "@prisma/client": "6" },
    }),
    "deno.json": JSON.stringify({ tasks: { start: trap } }),
    "tsconfig.json": JSON.stringify({ compilerOptions: { plugins: [{ name: "./server.js" }] } }),
    "server.js": `${script}function list() {}\nrequire("express")().get("/js", list);\n`,
    "prisma.config.js": script,
    "schema.prisma": `generator it {\n  provider = "${trap}"\n}\ndatasource db {\n  provider = "postgresql"\n}\n`,
    "compose.yaml": `services:\n  cache:\n    image: redis\n    command: ${trap}\n`,
  });
  mkdirSync(repo.path(".venv/bin"));
  mkdirSync(repo.path("bin"));
  for (const name of ["python", "python3", "uv", "poetry", "pip", "go", "node", "npm", "npx", "tsc", "docker"]) {
    repo.trap(name, repo.path(`.venv/bin/${name}`));
  }
  repo.trap("git", repo.path("bin/git"));
  const PATH = `bin:${repo.path(".venv/bin")}:${Deno.env.get("PATH")}`;
  const env = { PATH, VIRTUAL_ENV: repo.path(".venv"), PYTHONPATH: repo.root };
  const command = ["sh", "-c", 'cd "$0" && exec "$@"', repo.root, Deno.execPath(), ...MAIN];
  await using claude = await playClaude(repo, { env, command });
  match(await claude.call("routes"), /^3 routes/);
  match(await claude.call("routes", { services: true }), /MySQL[^]*Redis|Redis[^]*MySQL/);
  for (const symbol of ["pay", "main.go#main", "server.js#list"]) await claude.call("impact", { target: symbol });
  for (const tool of ["describe", "changes", "unused"]) await claude.call(tool);
  deepEqual(repo.markers(), []);
});
