import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { placeText } from "../../lib/protocol/system.ts";
import { query, run } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";
import { surveyFiles } from "./support.ts";

const linesOf = ({ services }) =>
  services.map(({ name, kind, uses }) => `${name} ${kind} ${uses.map(placeText).join(" ")}`);

const COMPOSE = `services:
  db:
    image: docker.io/library/postgres:17-alpine
    environment:
      POSTGRES_PASSWORD: hunter2
  # image: mysql
  cache: { image: "\${CACHE:-valkey/valkey}" }
  admin:
    image: dpage/pgadmin4
    ports: !reset []
`;

const SHAPES = {
  "Prisma through the project's own object, a subclass and a transaction": [{
    "prisma/schema.prisma":
      'generator client {\n  provider = "prisma-client"\n}\ndatasource db {\n  provider = "mysql"\n}',
    "lib/prisma.ts": `import { PrismaClient } from "@/generated/prisma/client";
const client = globalThis.prisma || new PrismaClient();
export default { client };
export class Service extends PrismaClient {}`,
    "users.ts": `import prisma, { Service } from "./lib/prisma";
export async function name(id) {
  const user = await prisma.client.user.findUnique({ id });
  return user.name.toLowerCase();
}
export const all = (model) => prisma.client[model].findMany();
export const both = () => prisma.client.$transaction(async (tx) => {
  await tx.user.deleteMany();
});
export class Users {
  constructor(private db: Service) {}
  count() { return this.db.user.count(); }
}`,
    "users.test.ts": 'import { createClient } from "redis";\ncreateClient().get("a");',
  }, ["MySQL database lib/prisma.ts:2 users.ts:3 users.ts:6 users.ts:7 users.ts:8 users.ts:12"]],

  "a Celery task's calls, and a client that is named for its service": [{
    "tasks.py": "from celery import shared_task\n@shared_task\ndef index(): pass",
    "views.py": "from tasks import index\ndef save():\n    index.delay()",
    "search.ts": 'import { MeiliSearch } from "meilisearch";\nconst client = new MeiliSearch({});\nclient.index("a");',
  }, ["Meilisearch database search.ts:2 search.ts:3", "Celery queue views.py:3"]],

  "a Mongoose model, a queue, and an SDK with its host": [{
    "a.js": `const mongoose = require("mongoose");
const { Kafka } = require("kafkajs");
const Stripe = require("stripe");
const Cat = mongoose.model("Cat", new mongoose.Schema({}));
const producer = new Kafka({}).producer();
const stripe = Stripe("key");
exports.run = async () => {
  await Cat.find();
  await producer.send({});
  await stripe.charges.create({});
  await fetch("https://api.stripe.com/v1/refunds");
  await fetch("https://me:hunter2@maps.example.com/?key=hunter2");
};`,
  }, [
    "MongoDB database a.js:4 a.js:8",
    "Kafka queue a.js:5 a.js:9",
    "Stripe api a.js:6 a.js:10 a.js:11",
    "maps.example.com api a.js:12",
  ]],

  "SQLAlchemy with its driver in the manifest, an untyped session, and boto3": [{
    "pyproject.toml": '[project]\nname = "a"\ndependencies = ["sqlalchemy", "psycopg2-binary>=2"]',
    "db.py": `from sqlalchemy import Column, Integer, create_engine
from sqlalchemy.orm import sessionmaker
import boto3
Local = sessionmaker(create_engine(url))
id = Column(Integer)
def get(session):
    return session.query(1).first()
def main():
    with Local() as session:
        get(session)
    boto3.client("s3").put_object()
`,
  }, ["PostgreSQL database db.py:4 db.py:7 db.py:9", "S3 storage db.py:11"]],

  "Django's models, with the engine in its settings": [{
    "settings.py": 'DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "PASSWORD": "hunter2"}}',
    "models.py": `from django.db import models
class Book(models.Model):
    title = models.CharField()
    def rename(self):
        self.title.strip()
        self.save()
`,
    "views.py": "from models import Book\ndef index():\n    return Book.objects.filter(a=1)\n",
  }, ["SQLite database models.py:6 views.py:3"]],

  "Go's database/sql goes to the nearest driver": [{
    "go.mod": "module example.com/a\n\ngo 1.22\n",
    ...Object.fromEntries([["pg", "github.com/lib/pq"], ["lite", "modernc.org/sqlite"]].map(([name, driver]) => [
      `store/${name}/db.go`,
      `package ${name}
import (
\t"database/sql"
\t_ "${driver}"
\t"github.com/pkg/errors"
)
type DB struct{ db *sql.DB }
func (d *DB) List() error {
\trows, err := d.db.QueryContext(nil, "select 1")
\trows.Next()
\treturn errors.Wrap(err, "list")
}
`,
    ])),
  }, ["PostgreSQL database store/pg/db.go:9", "SQLite database store/lite/db.go:9"]],

  "Go's prepared statements": [{
    "go.mod": "module example.com/a",
    "db.go": `package db
import ("database/sql"; _ "github.com/lib/pq")
type Queries struct{ List *sql.Stmt }
func list(q *Queries) { q.List.Query() }
`,
  }, ["PostgreSQL database db.go:4"]],

  "a compose file with an anchor, nested defaults and two documents": [
    { "dev.compose.yml": "x-db:\n  image: &db postgres:17\n---\nx-cache:\n  image: ${A:-${B:-redis}}\n" },
    ["PostgreSQL database dev.compose.yml:2", "Redis cache dev.compose.yml:5"],
  ],

  "an ORM whose database nothing names": [
    { "a.ts": 'import knex from "knex";\nconst db = knex(config);\nexport const all = () => db.select();' },
    ["SQL database database a.ts:2 a.ts:3"],
  ],

  "a compose file, and never a secret file": [
    { "compose.yaml": `\uFEFF${COMPOSE.replaceAll("\n", "\r\n")}`, ".env": "URL=mongodb://a:hunter2@b" },
    ["PostgreSQL database compose.yaml:3", "Redis cache compose.yaml:7"],
  ],
};

for (const [name, [files, expected]] of Object.entries(SHAPES)) {
  Deno.test(`services: ${name}`, async () => {
    const system = await surveyFiles(files);
    deepEqual([...linesOf(system), ...system.serviceCaveats], expected);
    doesNotMatch(JSON.stringify(system), /hunter2/);
  });
}

Deno.test("services: a broken compose file is a problem, and what can be read of it counts", async () => {
  using repo = makeRepo({ "docker-compose.yml": COMPOSE.slice(0, COMPOSE.indexOf("valkey")) });
  const answer = await query(repo, "services");
  deepEqual(linesOf(answer), ["PostgreSQL database docker-compose.yml:3"]);
  equal(answer.caveats.length, 1);
  const { stdout } = await run(repo, ["services"]);
  match(stdout, /PostgreSQL {2}database[^]*docker-compose.yml, which is not valid YAML at line \d/);
  doesNotMatch(stdout, /hunter2/);
});
