import { deepEqual } from "node:assert/strict";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { readDoc } from "../../lib/notes/read_doc.ts";
import { summariesOf } from "../../lib/notes/summaries.ts";
import { makeRepo } from "../support/repos.ts";

Deno.test("a folder's line is its package's description, else its README's, else a doc comment", async () => {
  using repo = makeRepo({
    "npm/package.json":
      '\uFEFF{ /* a note */ "config": { "description": "Not this" }, "description": "Sends mail, e.g. bills. More." }',
    "npm/README.md": "Nor this one.",
    "poetry/pyproject.toml": '[tool.poetry]\ndescription = "Counts the stock"',
    "broken/pyproject.toml": "[project",
    "broken/README.md":
      "---\ntitle: A\n---\n<p>logo</p>\n\n[A demo](d) · [Bugs](b) · [Chat](c)\n\n# A\n\n## Overview\n\nHolds **the**\r\n[queue](q.md). Then more.",
    "site/README.md": "# Site\n\nThis directory holds the pages of the shop.",
    "late/README.md": "# A\n\n## Install\n\nRun the installer.",
    "template/README.md": "This project was bootstrapped with Create React App.",
    "py/__init__.py": '# -*- coding: utf-8 -*-\n\n"""Reads the feeds.\n\nAt length."""',
    "go/a.go": "// Copyright 2020 Someone.\n\npackage store\n",
    "go/b.go": "// Package store keeps the\r\n// orders. It is fast.\r\npackage store\r\n",
    "ts/index.ts": "/**\n * @file Draws the charts\n */\nexport const a = 1;",
    "first/index.ts": "/** Adds two numbers. */\nexport function add() {}",
    "licence/index.ts": "/** Copyright 2020 Someone */\n\nexport {};",
    ".env": "/** A secret value */\n\n",
  }, { git: false });
  using graph = new LiveGraph(repo, { mayBlock: true });
  const paths = "npm poetry broken site late template py go ts first licence ts/index.ts .env gone ../outside".split(
    " ",
  );
  deepEqual(Object.fromEntries(summariesOf(repo, (await graph.current()).index, paths)), {
    "npm": "Sends mail, e.g. bills",
    "poetry": "Counts the stock",
    "broken": "Holds the queue",
    "site": "Pages of the shop",
    "py": "Reads the feeds",
    "go": "Keeps the orders",
    "ts": "Draws the charts",
    "ts/index.ts": "Draws the charts",
  });
});

Deno.test("a document's lead is an early paragraph that stands alone", () => {
  const about = "It keeps the orders of the shop, and their bills.";
  const texts = [`To install the package with Yarn, run this command:\n\n${about}`, "Short.\n\n".repeat(6) + about];
  deepEqual(texts.map((text) => readDoc("README.md", text).doc.lead), [about, ""]);
});
