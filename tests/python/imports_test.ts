import { deepEqual } from "node:assert/strict";
import { arrows, blank, complaints, graphOf, ids } from "../graph/support.ts";

const USER = { "run/main.py": "import kit.core\n" };

/** Each puts `kit` in a place that only its config reveals, beside a copy that would otherwise be as likely. */
const ROOTS = {
  "pyproject.toml setuptools": '[tool.setuptools]\npackage-dir = { "" = "code" }\n',
  "pyproject.toml poetry": '[tool.poetry]\npackages = [{ include = "kit", from = "code" }]\n',
  "pyproject.toml hatch": '[tool.hatch.build.targets.wheel]\npackages = ["code/kit"]\n',
  "pyproject.toml pytest, with a BOM and CRLF": '\uFEFF[tool.pytest.ini_options]\r\npythonpath = ["./code/"]\r\n',
  "setup.cfg": "[options]\r\npackage_dir =\r\n    # Here.\r\n    = code\r\n",
  "pyrightconfig.json": '{ "extraPaths": ["code"] } // Here.',
  "pyproject.toml hatch's table of sources": '[tool.hatch.build.targets.wheel.sources]\ncode = ""\n',
  "pyproject.toml mypy": '[tool.mypy]\nmypy_path = "$MYPY_CONFIG_FILE_DIR/stubs:$MYPY_CONFIG_FILE_DIR/code"\n',
  "pyrightconfig.json with a glob": '{ "executionEnvironments": [{ "root": "run", "extraPaths": ["c*"] }] }',
  "pytest.toml": '[pytest]\npythonpath = ["code"]\n',
  "pytest.ini": "[pytest]\npythonpath = . code\n",
  "setup.py": 'from setuptools import setup\nsetup(name="x", package_dir={"": "code"})\n',
  "run/main.py":
    'import sys\nHERE = Path(__file__).parent.parent / "code"\nsys.path.insert(0, str(HERE))\nimport kit.core\n',
};

Deno.test("Python import roots", async (t) => {
  for (const [name, text] of Object.entries(ROOTS)) {
    await t.step(name, async () => {
      const kits = blank("code/kit/__init__.py", "code/kit/core.py", "old/kit/__init__.py", "old/kit/core.py");
      const graph = await graphOf({ ...USER, ...kits, [name.split(" ")[0]]: text });
      deepEqual([arrows(graph.edges), graph.problems], [["run/main.py -> code/kit/core.py"], []]);
    });
  }
});

Deno.test("each service gets its own package of a shared name, and a library beats a folder or a namesake", async () => {
  const graph = await graphOf({
    ...blank("a/app/__init__.py", "a/app/db.py", "b/app/db.py", "b/app/redis.py", "b/app/jwt.py", "b/alembic/env.py"),
    ...blank(
      "libs/one/src/acme/one.py",
      "libs/two/src/acme/two.py",
      "libs/one/pyproject.toml",
      "libs/two/pyproject.toml",
    ),
    "a/tests/test_db.py": "from app import db\n",
    "b/requirements.txt": "redis>=5\nalembic\nPyJWT[crypto]\n",
    "b/app/main.py":
      "import redis, json, jwt\nfrom alembic import op\nfrom app.db import x\nfrom acme import one\nimport acme.two\n",
  });
  deepEqual(arrows(graph.edges), [
    "a/tests/test_db.py -> a/app/db.py",
    "b/app/main.py -> b/app/db.py",
    "b/app/main.py -> libs/one/src/acme/one.py",
    "b/app/main.py -> libs/two/src/acme/two.py",
  ]);
  deepEqual(graph.modules.find(({ id }) => id === "b/app/main.py").packages, ["alembic", "jwt", "redis"]);
  deepEqual(graph.workspace.map(({ name }) => name), ["one", "two"]);
});

Deno.test("Python edge kinds, cycles and problems", async () => {
  const graph = await graphOf({
    ...blank(..."__init__ b c d e f g h i".split(" ").map((name) => `p/${name}.py`), "p/fast.pyx"),
    "p/a.py": [
      "import typing as t",
      "if t.TYPE_CHECKING: from . import b; from . import c",
      "else:",
      "    from .d import (x,  # ) import p.h",
      "        y as z)",
      "class A:",
      "    from . import e",
      "    def f(self):",
      "        import p.f",
      '        return f"{d["#"]}", \'import_module("p.h")\', import_module(\'.g\', __package__)',
      "from .gone import x; f'{x:\">9}', f\"{'{'} {x:'>9}\"",
      "from .fast import x",
      "try: import p.maybe",
      "except ImportError: pass",
      "lazy from . import i",
    ].join("\n"),
    "p/b.py": "from p.a import A\n",
    "pyproject.toml": '[project]\nname = "p"\ndependencies = [\n',
  });
  deepEqual(
    graph.edges.filter(({ from }) => from === "p/a.py").map(({ to, kind }) => `${to} ${kind}`),
    [
      "p/b.py type",
      "p/c.py type",
      "p/d.py runtime",
      "p/e.py runtime",
      "p/f.py dynamic",
      "p/g.py dynamic",
      "p/i.py dynamic",
    ],
  );
  deepEqual(graph.cycles, { runtime: [], withTypes: [["p/a.py", "p/b.py"]] });
  deepEqual(complaints(graph).map((text) => text.replace(/:\d+ (Cannot parse the TOML).*/, " $1")), [
    'p/a.py:11 Cannot resolve ".gone": the repo has no such module',
    "pyproject.toml Cannot parse the TOML",
  ]);
  deepEqual(graph.workspace, [{ name: "p", folder: "." }]);
});

Deno.test("Python roles, barrels, entry points and environments", async () => {
  const graph = await graphOf({
    "pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.cli:main"\n',
    "shop/__init__.py": 'from .cli import main\n__all__ = ["main"]\n',
    "shop/parts/__init__.py": '"""Parts."""\n',
    "shop/server.py": "app = FastAPI()\n",
    "tools/seed.py": 'if __name__ == "__main__":\n    pass\n',
    ...blank(
      "shop/cli.py",
      "shop/api_pb2.py",
      "shop/migrations/0001_initial.py",
      "shop/tests.py",
      "conftest.py",
      "noxfile.py",
    ),
    ...blank(
      "env/pyvenv.cfg",
      "env/bin/tool.py",
      "conda/conda-meta/history",
      "conda/lib/os.py",
      "x/site-packages/y.py",
    ),
  });
  const having = (wanted) =>
    graph.modules.filter(({ role, language }) => language && role === wanted).map(({ id }) => id);
  deepEqual(["test", "generated", "config"].map(having), [
    ["conftest.py", "shop/tests.py"],
    ["shop/api_pb2.py", "shop/migrations/0001_initial.py"],
    ["noxfile.py", "shop/parts/__init__.py"],
  ]);
  deepEqual(graph.modules.filter(({ barrel }) => barrel).map(({ id }) => id), ["shop/__init__.py"]);
  deepEqual(graph.entryPoints, ["shop/cli.py", "shop/__init__.py", "shop/server.py", "tools/seed.py"]);
  deepEqual(ids(graph).filter((id) => /^(env|conda|x)\//.test(id)), []);
});

Deno.test("a namesake of a standard module hides it beside a script or at the root, and not in a namespace package", async () => {
  const graph = await graphOf({
    ...blank("acme/api/json.py", "tools/json.py", "pkg/__init__.py", "pkg/plugins/__init__.py", "pkg/plugins/mail.py"),
    ...blank("statistics/__init__.py", "statistics/models.py"),
    "acme/api/views.py": "import json, statistics.models\n",
    "tools/dump.py": "import json\n",
    "main.py": 'import acme.api.views\nimport_module("..mail", package="pkg.plugins.inner")\n',
  });
  deepEqual(arrows(graph.edges), [
    "acme/api/views.py -> statistics/models.py",
    "main.py -> acme/api/views.py",
    "main.py -> pkg/plugins/mail.py",
    "tools/dump.py -> tools/json.py",
  ]);
});

Deno.test("a package whose folder has another name", async () => {
  const manifests = {
    "pyproject.toml": '[tool.setuptools.package-dir]\nkit = "lib"\n',
    "setup.cfg": "[options]\npackage_dir =\n    kit = lib\n",
    "setup.py": 'from setuptools import setup\nsetup(package_dir={"kit": "lib"})\n',
  };
  for (const [name, text] of Object.entries(manifests)) {
    const graph = await graphOf({ ...USER, ...blank("lib/__init__.py", "lib/core.py"), [name]: text });
    deepEqual(arrows(graph.edges), ["run/main.py -> lib/core.py"], name);
  }
});

Deno.test("a dotted package_dir, and a requirement that follows one with extras", async () => {
  const graph = await graphOf({
    "setup.py":
      'import setuptools\nsetup(package_dir={"acme.kit": "code/acme/kit"}, install_requires=["a[b]", "redis"])\n',
    "run/__init__.py": "import acme.kit.core, redis\n",
    ...blank("code/acme/kit/core.py", "run/redis.py"),
  });
  deepEqual(arrows(graph.edges), ["run/__init__.py -> code/acme/kit/core.py"]);
});

Deno.test("import_module under another name, of a constant, and in the file's own package", async () => {
  const graph = await graphOf({
    ...blank(..."__init__ a b c d other".split(" ").map((name) => `p/${name}.py`)),
    "p/main.py": [
      "from importlib import import_module, import_module as load",
      'BACKEND = "p.b"',
      'load("p.a"), json.load("p.other"), import_module(BACKEND)',
      'import_module(f"{__package__}.c"), import_module(__package__ + ".d")',
    ].join("\r\n"),
  });
  deepEqual(graph.edges.map(({ to }) => to), ["p/a.py", "p/b.py", "p/c.py", "p/d.py"]);
});

Deno.test("each of pyright's execution environments has its own extra paths", async () => {
  const executionEnvironments = ["a", "b"].map((root) => ({ root, extraPaths: [`libs/${root}`] }));
  const graph = await graphOf({
    ...blank("libs/a/kit.py", "libs/b/kit.py"),
    "pyrightconfig.json": JSON.stringify({ executionEnvironments }),
    "a/main.py": "import kit\n",
    "b/main.py": "import kit\n",
  });
  deepEqual(arrows(graph.edges), ["a/main.py -> libs/a/kit.py", "b/main.py -> libs/b/kit.py"]);
});

Deno.test("pyright's extra paths come after the root and before src", async () => {
  const graph = await graphOf({
    ...blank("a.py", "libs/a.py", "libs/b.py", "src/b.py"),
    "pyrightconfig.json": '{ "extraPaths": ["libs"] }',
    "run/main.py": "import a, b\n",
  });
  deepEqual(graph.edges.map(({ to }) => to), ["a.py", "libs/b.py"]);
});

Deno.test("a project's package beats a nearer folder of its name that is no package", async () => {
  const graph = await graphOf({
    ...blank("src/kit/__init__.py", "src/kit/utils.py", "tests/kit/utils.py"),
    "pyproject.toml": '[project]\nname = "kit"\n',
    "tests/test_utils.py": "import kit.utils\n",
  });
  deepEqual(arrows(graph.edges), ["tests/test_utils.py -> src/kit/utils.py"]);
});

Deno.test("a module may import itself by its package's name", async () => {
  const graph = await graphOf({ "shop/__init__.py": "", "shop/cart.py": "import shop.cart\nimport shop.gone\n" });
  deepEqual(graph.problems.map(({ line }) => line), [2]);
});

Deno.test("a library that only a lockfile has beats a package of its name beside the importer", async () => {
  const graph = await graphOf({
    ...blank("pyproject.toml", "shop/__init__.py", "shop/mesh/__init__.py", "shop/mesh/grpc/__init__.py"),
    "poetry.lock": '[[package]]\r\nname = "grpcio"\r\nversion = "1.60.0"\r\n',
    "shop/mesh/channel.py": "import grpc\n",
  });
  deepEqual([graph.edges, graph.modules.flatMap(({ packages }) => packages)], [[], ["grpc"]]);
});

Deno.test("a locked library does not take a name that only resembles its own", async () => {
  const graph = await graphOf({
    ...blank("pyproject.toml", "tools/parsing.py"),
    "uv.lock": '[[package]]\nname = "pyparsing"\n',
    "tools/report.py": "import parsing\n",
  });
  deepEqual(arrows(graph.edges), ["tools/report.py -> tools/parsing.py"]);
});

const SPREADS = {
  pkgutil: "from pkgutil import extend_path\n__path__ = extend_path(__path__, __name__)\n",
  pkg_resources: '__import__("pkg_resources").declare_namespace(__name__)\n',
};

for (const [library, spread] of Object.entries(SPREADS)) {
  Deno.test(`a package that ${library} spreads has the modules of its other portions, after its own`, async () => {
    const graph = await graphOf({
      ...blank("one/acme/both.py", "two/acme/both.py", "two/acme/b.py", "two/acme/c.py", "two/acme/d.py"),
      ...blank("two/acme/cloud/store.py", "one/plain/__init__.py", "two/plain/__init__.py", "two/plain/b.py"),
      ...Object.fromEntries(
        ["one/acme", "one/acme/cloud", "two/acme", "two/acme/cloud"].map((folder) => [`${folder}/__init__.py`, spread]),
      ),
      "one/acme/a.py": "import acme.b, acme.both, acme.cloud.store\nfrom acme import c\nfrom .d import x\n",
      "one/wrong.py": "import acme.gone\nimport plain.b\n",
      "app/main.py": "from acme import a, b\n",
    });
    deepEqual(arrows(graph.edges), [
      "app/main.py -> one/acme/a.py",
      "app/main.py -> two/acme/b.py",
      "one/acme/a.py -> one/acme/both.py",
      ...["b", "c", "cloud/store", "d"].map((name) => `one/acme/a.py -> two/acme/${name}.py`),
    ]);
    deepEqual(complaints(graph), [
      'one/wrong.py:1 Cannot resolve "acme.gone": the repo has no such module',
      'one/wrong.py:2 Cannot resolve "plain.b": the repo has no such module',
    ]);
  });
}

Deno.test("a spread package's module that is installed, or in two other portions, is no edge and no problem", async () => {
  const graph = await graphOf({
    ...blank("two/acme/__init__.py", "two/acme/b.py", "three/acme/__init__.py", "three/acme/b.py"),
    "one/acme/__init__.py": `${SPREADS.pkgutil}import acme.b\n`,
    "four/zope/__init__.py": `${SPREADS.pkgutil}import zope.interface.verify\n`,
    "four/requirements.txt": "zope.interface\n",
  });
  deepEqual([graph.edges, graph.problems], [[], []]);
});
