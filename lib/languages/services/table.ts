import type { ServiceKind } from "../../protocol/system.ts";
import { plainSpecifier } from "../patterns.ts";

/** What gives a service away. Each list is separated by white space. */
export interface KnownService {
  name: string;
  kind: ServiceKind;
  /** The packages, of any language, whose client objects talk to it. A Go path has no major version. */
  clients?: string;
  /** The packages whose own functions talk to it, with no client object. */
  functions?: string;
  /** What container images, URL schemes, ORM configs and AWS call it. */
  words?: string;
  /** The domain of its HTTP API. */
  domain?: string;
}

function ofKind(kind: ServiceKind, byName: Record<string, Omit<KnownService, "name" | "kind">>): KnownService[] {
  return Object.entries(byName).map(([name, signs]) => ({ name, kind, ...signs }));
}

function aws(id: string): string {
  return `@aws-sdk/client-${id} github.com/aws/aws-sdk-go-v2/service/${id} github.com/aws/aws-sdk-go/service/${id}`;
}

/** The databases that an ORM or a general SQL library may stand for. */
export const SQL_ENGINES: KnownService[] = ofKind("database", {
  PostgreSQL: {
    clients: `pg postgres pg-promise slonik @neondatabase/serverless @vercel/postgres @prisma/adapter-pg
      drizzle-orm/node-postgres drizzle-orm/postgres-js drizzle-orm/neon-http psycopg psycopg2 psycopg_pool asyncpg
      pg8000 github.com/lib/pq github.com/jackc/pgx github.com/go-pg/pg gorm.io/driver/postgres
      github.com/jinzhu/gorm/dialects/postgres github.com/uptrace/bun/driver/pgdriver`,
    words: "postgres postgresql postgresql_psycopg2 postgis pgvector timescaledb pg",
  },
  MySQL: {
    clients: `mysql mysql2 mariadb @planetscale/database drizzle-orm/mysql2 pymysql MySQLdb mysqlclient aiomysql
      asyncmy github.com/go-sql-driver/mysql gorm.io/driver/mysql github.com/jinzhu/gorm/dialects/mysql`,
    words: "mysql mysql2 mariadb mysql-server",
  },
  SQLite: {
    clients: `sqlite sqlite3 better-sqlite3 bun:sqlite expo-sqlite @libsql/client drizzle-orm/better-sqlite3
      drizzle-orm/libsql drizzle-orm/d1 aiosqlite github.com/mattn/go-sqlite3 modernc.org/sqlite
      github.com/glebarez/sqlite github.com/ncruces/go-sqlite3 gorm.io/driver/sqlite
      github.com/jinzhu/gorm/dialects/sqlite`,
    words: "sqlite sqlite3 better-sqlite3 turso",
  },
  "SQL Server": {
    clients: `mssql tedious pymssql github.com/microsoft/go-mssqldb github.com/denisenkom/go-mssqldb
      gorm.io/driver/sqlserver`,
    words: "mssql sqlserver",
  },
  Oracle: { clients: "oracledb cx_Oracle github.com/godror/godror", words: "oracle" },
  CockroachDB: { words: "cockroach cockroachdb" },
});

/** Libraries that work with any of several databases. Configs and drivers tell which. */
export const ORMS: KnownService[] = ofKind("database", {
  Prisma: { clients: "@prisma/client .prisma/client prisma" },
  Django: { clients: "django.db" },
  "SQL database": {
    clients: `knex kysely sequelize sequelize-typescript typeorm objection @mikro-orm drizzle-orm sqlalchemy
      sqlmodel flask_sqlalchemy peewee tortoise databases pyodbc database/sql gorm.io/gorm github.com/jinzhu/gorm
      github.com/jmoiron/sqlx github.com/uptrace/bun github.com/pocketbase/dbx xorm.io/xorm entgo.io/ent`,
  },
});

const DATABASES = ofKind("database", {
  MongoDB: {
    clients: "mongodb mongoose pymongo motor mongoengine beanie go.mongodb.org/mongo-driver",
    words: "mongo mongodb mongodb-community-server",
  },
  ClickHouse: {
    clients: `@clickhouse/client @clickhouse/client-web clickhouse_connect clickhouse_driver
      github.com/ClickHouse/clickhouse-go`,
    words: "clickhouse clickhouse-server",
  },
  Elasticsearch: {
    clients: "@elastic/elasticsearch elasticsearch github.com/elastic/go-elasticsearch github.com/olivere/elastic",
    words: "elasticsearch",
  },
  OpenSearch: { clients: "@opensearch-project/opensearch opensearchpy", words: "opensearch" },
  Meilisearch: { clients: "meilisearch github.com/meilisearch/meilisearch-go", words: "meilisearch" },
  Typesense: { clients: "typesense", words: "typesense" },
  Qdrant: { clients: "@qdrant/js-client-rest qdrant_client", words: "qdrant" },
  Cassandra: { clients: "cassandra-driver cassandra github.com/gocql/gocql", words: "cassandra scylla" },
  Neo4j: { clients: "neo4j-driver neo4j github.com/neo4j/neo4j-go-driver", words: "neo4j" },
  InfluxDB: {
    clients: "@influxdata/influxdb-client influxdb_client github.com/influxdata/influxdb-client-go",
    words: "influxdb",
  },
  DuckDB: { clients: "duckdb @duckdb/node-api github.com/marcboeker/go-duckdb" },
  DynamoDB: { clients: `${aws("dynamodb")} @aws-sdk/lib-dynamodb`, words: "dynamodb" },
  BigQuery: { clients: "@google-cloud/bigquery google.cloud.bigquery" },
  etcd: { clients: "etcd3 go.etcd.io/etcd/client", words: "etcd" },
  bbolt: { clients: "go.etcd.io/bbolt github.com/boltdb/bolt" },
  Supabase: { clients: "@supabase/supabase-js @supabase/ssr supabase" },
  Firebase: { functions: "firebase firebase-admin firebase_admin", domain: "firebasestorage.googleapis.com" },
});

const CACHES = ofKind("cache", {
  Redis: {
    clients: `redis ioredis iovalkey @redis/client @upstash/redis @vercel/kv aioredis valkey django_redis
      channels_redis @keyv/redis github.com/redis/go-redis github.com/go-redis/redis github.com/gomodule/redigo
      github.com/redis/rueidis`,
    words: "redis rediss redis-stack redis-stack-server valkey keydb dragonfly",
  },
  Memcached: { clients: "memcached memjs pymemcache pylibmc github.com/bradfitz/gomemcache", words: "memcached" },
});

const QUEUES = ofKind("queue", {
  Kafka: {
    clients: `kafkajs node-rdkafka kafka aiokafka confluent_kafka github.com/segmentio/kafka-go
      github.com/IBM/sarama github.com/Shopify/sarama github.com/confluentinc/confluent-kafka-go
      github.com/twmb/franz-go`,
    words: "kafka cp-kafka redpanda",
  },
  RabbitMQ: {
    clients: "amqplib pika aio_pika github.com/rabbitmq/amqp091-go github.com/streadway/amqp",
    words: "rabbitmq amqp",
  },
  NATS: { clients: "nats github.com/nats-io/nats.go", words: "nats" },
  MQTT: { clients: "mqtt paho.mqtt github.com/eclipse/paho.mqtt.golang", words: "mosquitto" },
  SQS: { clients: aws("sqs"), words: "sqs" },
  SNS: { clients: aws("sns"), words: "sns" },
  "Pub/Sub": { clients: "@google-cloud/pubsub google.cloud.pubsub_v1 cloud.google.com/go/pubsub" },
  BullMQ: { clients: "bull bullmq" },
  Celery: { clients: "celery" },
  RQ: { clients: "rq" },
  Huey: { clients: "huey" },
  Dramatiq: { clients: "dramatiq" },
  Temporal: { clients: "@temporalio/client temporalio.client go.temporal.io/sdk/client" },
  Restate: { functions: "@restatedev/restate-sdk-clients", words: "restate" },
  Asynq: { clients: "github.com/hibiken/asynq" },
});

const STORES = ofKind("storage", {
  S3: {
    clients: `${aws("s3")} @aws-sdk/lib-storage minio github.com/minio/minio-go github.com/rhnvrm/simples3`,
    words: "s3 minio",
  },
  "Cloud Storage": { clients: "@google-cloud/storage google.cloud.storage cloud.google.com/go/storage" },
  "Azure Blob Storage": {
    clients: "@azure/storage-blob azure.storage.blob github.com/Azure/azure-sdk-for-go/sdk/storage/azblob",
    words: "azurite",
  },
  "Vercel Blob": { functions: "@vercel/blob" },
  Cloudinary: { functions: "cloudinary", domain: "cloudinary.com" },
});

const MAIL = ofKind("mail", {
  SMTP: {
    clients: `nodemailer smtplib emails flask_mail fastapi_mail gopkg.in/gomail.v2 github.com/wneessen/go-mail
      github.com/domodwyer/mailyak github.com/knadh/smtppool`,
    functions: "net/smtp aiosmtplib django.core.mail",
    words: "mailhog mailpit mailcatcher maildev",
  },
  IMAP: { clients: "imapflow imaplib imap_tools github.com/emersion/go-imap" },
  SES: { clients: `${aws("ses")} ${aws("sesv2")}`, words: "ses sesv2" },
  SendGrid: { clients: "sendgrid", functions: "@sendgrid/mail", domain: "sendgrid.com" },
  Resend: { functions: "resend", domain: "resend.com" },
  Postmark: { clients: "postmark postmarker", domain: "postmarkapp.com" },
  Mailgun: { clients: "mailgun.js github.com/mailgun/mailgun-go", domain: "mailgun.net" },
});

const APIS = ofKind("api", {
  Stripe: { functions: "stripe github.com/stripe/stripe-go", domain: "stripe.com" },
  OpenAI: {
    clients: `openai @ai-sdk/openai @langchain/openai langchain_openai github.com/openai/openai-go
      github.com/sashabaranov/go-openai`,
    domain: "openai.com",
  },
  Anthropic: {
    clients: "@anthropic-ai/sdk @ai-sdk/anthropic anthropic github.com/anthropics/anthropic-sdk-go",
    domain: "anthropic.com",
  },
  Gemini: {
    clients: `@google/genai @google/generative-ai @ai-sdk/google google.genai langchain_google_genai
      google.golang.org/genai`,
    domain: "generativelanguage.googleapis.com",
  },
  Ollama: { clients: "ollama github.com/ollama/ollama/api", words: "ollama" },
  OpenRouter: { clients: "@openrouter/ai-sdk-provider", domain: "openrouter.ai" },
  "Hugging Face": {
    clients: "@huggingface/inference huggingface_hub",
    functions: "@huggingface/hub",
    domain: "huggingface.co",
  },
  Slack: { clients: "@slack/web-api @slack/bolt slack_sdk slack_bolt github.com/slack-go/slack", domain: "slack.com" },
  GitHub: { clients: "octokit @octokit/rest @octokit/core github github.com/google/go-github", domain: "github.com" },
  "Google APIs": { clients: "googleapiclient", functions: "googleapis", domain: "googleapis.com" },
  AWS: { domain: "amazonaws.com" },
  Twilio: { clients: "twilio github.com/twilio/twilio-go", domain: "twilio.com" },
  Discord: { clients: "discord.js github.com/bwmarrin/discordgo", domain: "discord.com" },
  Telegram: { clients: "telegraf grammy aiogram", domain: "telegram.org" },
  Twitter: { clients: "twitter-api-v2 tweepy", domain: "twitter.com" },
  Atlassian: { clients: "jira jira.js atlassian", domain: "atlassian.net" },
  PagerDuty: { clients: "pagerduty pdpyras", domain: "pagerduty.com" },
  Tika: { clients: "tika tika_client", words: "tika" },
  Gotenberg: { clients: "gotenberg_client", words: "gotenberg" },
  "OpenID Connect": {
    clients: "passport-openidconnect mozilla_django_oidc github.com/zitadel/oidc",
    functions: "openid-client github.com/coreos/go-oidc",
    words: "keycloak dex authelia",
  },
  Algolia: { clients: "algoliasearch", domain: "algolia.net" },
  LDAP: { clients: "ldapjs ldapts ldap ldap3 github.com/go-ldap/ldap", words: "openldap" },
  Sentry: { functions: "@sentry sentry_sdk github.com/getsentry/sentry-go", domain: "sentry.io" },
  PostHog: { functions: "posthog posthog-js posthog-node", domain: "posthog.com" },
});

export const KNOWN_SERVICES: KnownService[] = [SQL_ENGINES, DATABASES, CACHES, QUEUES, STORES, MAIL, APIS].flat();

export interface ClientPackage {
  service: KnownService;
  name: string;
  hasFunctions: boolean;
}

const PACKAGES = new Map([...KNOWN_SERVICES, ...ORMS].flatMap((service) => {
  const all = (names: string | undefined, hasFunctions: boolean): [string, ClientPackage][] =>
    names?.split(/\s+/).map((name) => [name, { service, name, hasFunctions }]) ?? [];
  return [...all(service.clients, false), ...all(service.functions, true)];
}));

/** The longest known package that a specifier, or a dotted name after one, starts with. */
export function clientPackage(name: string): ClientPackage | undefined {
  const plain = plainSpecifier(name).replace(/\/v\d+(?=\/|$)/g, "");
  // A dot before a slash is in a Go module's host, and ends no package's name.
  const starts = [...plain.matchAll(/\/|\.(?!.*\/)|$/g)].map(({ index }) => plain.slice(0, index));
  return PACKAGES.get(starts.findLast((start) => PACKAGES.has(start)) ?? "");
}

export function serviceCalled(word: string): KnownService | undefined {
  return KNOWN_SERVICES.find(({ words }) => words?.split(" ").includes(word.toLowerCase()));
}

export function serviceAt(host: string): KnownService | undefined {
  return KNOWN_SERVICES.find(({ domain }) => domain && `.${host}`.endsWith(`.${domain}`));
}
