import type { ServiceKind } from "../../protocol/system.ts";
import { plainSpecifier } from "../patterns.ts";

/** What gives a service away. Each list is separated by spaces. */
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

const AWS_GO = "github.com/aws/aws-sdk-go-v2/service";

function aws(id: string): string {
  return `@aws-sdk/client-${id} ${AWS_GO}/${id} github.com/aws/aws-sdk-go/service/${id}`;
}

/** The databases that an ORM or a general SQL library may stand for. */
export const SQL_ENGINES: KnownService[] = [
  {
    name: "PostgreSQL",
    kind: "database",
    clients: "pg postgres pg-promise slonik @neondatabase/serverless @vercel/postgres @prisma/adapter-pg " +
      "drizzle-orm/node-postgres drizzle-orm/postgres-js drizzle-orm/neon-http psycopg psycopg2 psycopg_pool asyncpg " +
      "pg8000 github.com/lib/pq github.com/jackc/pgx github.com/go-pg/pg gorm.io/driver/postgres " +
      "github.com/jinzhu/gorm/dialects/postgres github.com/uptrace/bun/driver/pgdriver",
    words: "postgres postgresql postgresql_psycopg2 postgis pgvector timescaledb pg",
  },
  {
    name: "MySQL",
    kind: "database",
    clients: "mysql mysql2 mariadb @planetscale/database drizzle-orm/mysql2 pymysql MySQLdb mysqlclient aiomysql " +
      "asyncmy github.com/go-sql-driver/mysql gorm.io/driver/mysql github.com/jinzhu/gorm/dialects/mysql",
    words: "mysql mysql2 mariadb mysql-server",
  },
  {
    name: "SQLite",
    kind: "database",
    clients: "sqlite sqlite3 better-sqlite3 bun:sqlite expo-sqlite @libsql/client drizzle-orm/better-sqlite3 " +
      "drizzle-orm/libsql drizzle-orm/d1 aiosqlite github.com/mattn/go-sqlite3 modernc.org/sqlite " +
      "github.com/glebarez/sqlite github.com/ncruces/go-sqlite3 gorm.io/driver/sqlite " +
      "github.com/jinzhu/gorm/dialects/sqlite",
    words: "sqlite sqlite3 better-sqlite3 turso",
  },
  {
    name: "SQL Server",
    kind: "database",
    clients: "mssql tedious pymssql github.com/microsoft/go-mssqldb github.com/denisenkom/go-mssqldb " +
      "gorm.io/driver/sqlserver",
    words: "mssql sqlserver",
  },
  { name: "Oracle", kind: "database", clients: "oracledb cx_Oracle github.com/godror/godror", words: "oracle" },
  { name: "CockroachDB", kind: "database", words: "cockroach cockroachdb" },
];

/** Libraries that work with any of several databases. Configs and drivers tell which. */
export const ORMS: KnownService[] = [
  { name: "Prisma", kind: "database", clients: "@prisma/client .prisma/client prisma" },
  { name: "Django", kind: "database", clients: "django.db" },
  {
    name: "SQL database",
    kind: "database",
    clients: "knex kysely sequelize sequelize-typescript typeorm objection @mikro-orm drizzle-orm sqlalchemy " +
      "sqlmodel flask_sqlalchemy peewee tortoise databases pyodbc database/sql gorm.io/gorm github.com/jinzhu/gorm " +
      "github.com/jmoiron/sqlx github.com/uptrace/bun github.com/pocketbase/dbx xorm.io/xorm entgo.io/ent",
  },
];

export const KNOWN_SERVICES: KnownService[] = [
  ...SQL_ENGINES,
  {
    name: "MongoDB",
    kind: "database",
    clients: "mongodb mongoose pymongo motor mongoengine beanie go.mongodb.org/mongo-driver",
    words: "mongo mongodb mongodb-community-server",
  },
  {
    name: "ClickHouse",
    kind: "database",
    clients: "@clickhouse/client @clickhouse/client-web clickhouse_connect clickhouse_driver " +
      "github.com/ClickHouse/clickhouse-go",
    words: "clickhouse clickhouse-server",
  },
  {
    name: "Elasticsearch",
    kind: "database",
    clients: "@elastic/elasticsearch elasticsearch github.com/elastic/go-elasticsearch github.com/olivere/elastic",
    words: "elasticsearch",
  },
  { name: "OpenSearch", kind: "database", clients: "@opensearch-project/opensearch opensearchpy", words: "opensearch" },
  {
    name: "Meilisearch",
    kind: "database",
    clients: "meilisearch github.com/meilisearch/meilisearch-go",
    words: "meilisearch",
  },
  { name: "Typesense", kind: "database", clients: "typesense", words: "typesense" },
  { name: "Qdrant", kind: "database", clients: "@qdrant/js-client-rest qdrant_client", words: "qdrant" },
  {
    name: "Cassandra",
    kind: "database",
    clients: "cassandra-driver cassandra github.com/gocql/gocql",
    words: "cassandra scylla",
  },
  { name: "Neo4j", kind: "database", clients: "neo4j-driver neo4j github.com/neo4j/neo4j-go-driver", words: "neo4j" },
  {
    name: "InfluxDB",
    kind: "database",
    clients: "@influxdata/influxdb-client influxdb_client github.com/influxdata/influxdb-client-go",
    words: "influxdb",
  },
  { name: "DuckDB", kind: "database", clients: "duckdb @duckdb/node-api github.com/marcboeker/go-duckdb" },
  { name: "DynamoDB", kind: "database", clients: `${aws("dynamodb")} @aws-sdk/lib-dynamodb`, words: "dynamodb" },
  { name: "BigQuery", kind: "database", clients: "@google-cloud/bigquery google.cloud.bigquery" },
  { name: "etcd", kind: "database", clients: "etcd3 go.etcd.io/etcd/client", words: "etcd" },
  { name: "bbolt", kind: "database", clients: "go.etcd.io/bbolt github.com/boltdb/bolt" },
  { name: "Supabase", kind: "database", clients: "@supabase/supabase-js @supabase/ssr supabase" },
  {
    name: "Firebase",
    kind: "database",
    functions: "firebase firebase-admin firebase_admin",
    domain: "firebasestorage.googleapis.com",
  },
  {
    name: "Redis",
    kind: "cache",
    clients:
      "redis ioredis iovalkey @redis/client @upstash/redis @vercel/kv aioredis valkey django_redis channels_redis @keyv/redis " +
      "github.com/redis/go-redis github.com/go-redis/redis github.com/gomodule/redigo github.com/redis/rueidis",
    words: "redis rediss redis-stack redis-stack-server valkey keydb dragonfly",
  },
  {
    name: "Memcached",
    kind: "cache",
    clients: "memcached memjs pymemcache pylibmc github.com/bradfitz/gomemcache",
    words: "memcached",
  },
  {
    name: "Kafka",
    kind: "queue",
    clients: "kafkajs node-rdkafka kafka aiokafka confluent_kafka github.com/segmentio/kafka-go " +
      "github.com/IBM/sarama github.com/Shopify/sarama github.com/confluentinc/confluent-kafka-go " +
      "github.com/twmb/franz-go",
    words: "kafka cp-kafka redpanda",
  },
  {
    name: "RabbitMQ",
    kind: "queue",
    clients: "amqplib pika aio_pika github.com/rabbitmq/amqp091-go github.com/streadway/amqp",
    words: "rabbitmq amqp",
  },
  { name: "NATS", kind: "queue", clients: "nats github.com/nats-io/nats.go", words: "nats" },
  { name: "MQTT", kind: "queue", clients: "mqtt paho.mqtt github.com/eclipse/paho.mqtt.golang", words: "mosquitto" },
  { name: "SQS", kind: "queue", clients: aws("sqs"), words: "sqs" },
  { name: "SNS", kind: "queue", clients: aws("sns"), words: "sns" },
  { name: "Pub/Sub", kind: "queue", clients: "@google-cloud/pubsub google.cloud.pubsub_v1 cloud.google.com/go/pubsub" },
  { name: "BullMQ", kind: "queue", clients: "bull bullmq" },
  { name: "Celery", kind: "queue", clients: "celery" },
  { name: "RQ", kind: "queue", clients: "rq" },
  { name: "Huey", kind: "queue", clients: "huey" },
  { name: "Dramatiq", kind: "queue", clients: "dramatiq" },
  { name: "Temporal", kind: "queue", clients: "@temporalio/client temporalio.client go.temporal.io/sdk/client" },
  { name: "Restate", kind: "queue", functions: "@restatedev/restate-sdk-clients", words: "restate" },
  { name: "Asynq", kind: "queue", clients: "github.com/hibiken/asynq" },
  {
    name: "S3",
    kind: "storage",
    clients: `${aws("s3")} @aws-sdk/lib-storage minio github.com/minio/minio-go github.com/rhnvrm/simples3`,
    words: "s3 minio",
  },
  {
    name: "Cloud Storage",
    kind: "storage",
    clients: "@google-cloud/storage google.cloud.storage cloud.google.com/go/storage",
  },
  {
    name: "Azure Blob Storage",
    kind: "storage",
    clients: "@azure/storage-blob azure.storage.blob github.com/Azure/azure-sdk-for-go/sdk/storage/azblob",
    words: "azurite",
  },
  { name: "Vercel Blob", kind: "storage", functions: "@vercel/blob" },
  { name: "Cloudinary", kind: "storage", functions: "cloudinary", domain: "cloudinary.com" },
  {
    name: "SMTP",
    kind: "mail",
    clients: "nodemailer smtplib emails flask_mail fastapi_mail gopkg.in/gomail.v2 github.com/wneessen/go-mail " +
      "github.com/domodwyer/mailyak github.com/knadh/smtppool",
    functions: "net/smtp aiosmtplib django.core.mail",
    words: "mailhog mailpit mailcatcher maildev",
  },
  { name: "IMAP", kind: "mail", clients: "imapflow imaplib imap_tools github.com/emersion/go-imap" },
  { name: "SES", kind: "mail", clients: `${aws("ses")} ${aws("sesv2")}`, words: "ses sesv2" },
  { name: "SendGrid", kind: "mail", clients: "sendgrid", functions: "@sendgrid/mail", domain: "sendgrid.com" },
  { name: "Resend", kind: "mail", functions: "resend", domain: "resend.com" },
  { name: "Postmark", kind: "mail", clients: "postmark postmarker", domain: "postmarkapp.com" },
  { name: "Mailgun", kind: "mail", clients: "mailgun.js github.com/mailgun/mailgun-go", domain: "mailgun.net" },
  { name: "Stripe", kind: "api", functions: "stripe github.com/stripe/stripe-go", domain: "stripe.com" },
  {
    name: "OpenAI",
    kind: "api",
    clients:
      "openai @ai-sdk/openai @langchain/openai langchain_openai github.com/openai/openai-go github.com/sashabaranov/go-openai",
    domain: "openai.com",
  },
  {
    name: "Anthropic",
    kind: "api",
    clients: "@anthropic-ai/sdk @ai-sdk/anthropic anthropic github.com/anthropics/anthropic-sdk-go",
    domain: "anthropic.com",
  },
  {
    name: "Gemini",
    kind: "api",
    clients:
      "@google/genai @google/generative-ai @ai-sdk/google google.genai langchain_google_genai google.golang.org/genai",
    domain: "generativelanguage.googleapis.com",
  },
  { name: "Ollama", kind: "api", clients: "ollama github.com/ollama/ollama/api", words: "ollama" },
  { name: "OpenRouter", kind: "api", clients: "@openrouter/ai-sdk-provider", domain: "openrouter.ai" },
  {
    name: "Hugging Face",
    kind: "api",
    clients: "@huggingface/inference huggingface_hub",
    functions: "@huggingface/hub",
    domain: "huggingface.co",
  },
  {
    name: "Slack",
    kind: "api",
    clients: "@slack/web-api @slack/bolt slack_sdk slack_bolt github.com/slack-go/slack",
    domain: "slack.com",
  },
  {
    name: "GitHub",
    kind: "api",
    clients: "octokit @octokit/rest @octokit/core github github.com/google/go-github",
    domain: "github.com",
  },
  { name: "Google APIs", kind: "api", clients: "googleapiclient", functions: "googleapis", domain: "googleapis.com" },
  { name: "AWS", kind: "api", domain: "amazonaws.com" },
  { name: "Twilio", kind: "api", clients: "twilio github.com/twilio/twilio-go", domain: "twilio.com" },
  { name: "Discord", kind: "api", clients: "discord.js github.com/bwmarrin/discordgo", domain: "discord.com" },
  { name: "Telegram", kind: "api", clients: "telegraf grammy aiogram", domain: "telegram.org" },
  { name: "Twitter", kind: "api", clients: "twitter-api-v2 tweepy", domain: "twitter.com" },
  { name: "Atlassian", kind: "api", clients: "jira jira.js atlassian", domain: "atlassian.net" },
  { name: "PagerDuty", kind: "api", clients: "pagerduty pdpyras", domain: "pagerduty.com" },
  { name: "Tika", kind: "api", clients: "tika tika_client", words: "tika" },
  { name: "Gotenberg", kind: "api", clients: "gotenberg_client", words: "gotenberg" },
  {
    name: "OpenID Connect",
    kind: "api",
    clients: "passport-openidconnect mozilla_django_oidc github.com/zitadel/oidc",
    functions: "openid-client github.com/coreos/go-oidc",
    words: "keycloak dex authelia",
  },
  { name: "Algolia", kind: "api", clients: "algoliasearch", domain: "algolia.net" },
  { name: "LDAP", kind: "api", clients: "ldapjs ldapts ldap ldap3 github.com/go-ldap/ldap", words: "openldap" },
  {
    name: "Sentry",
    kind: "api",
    functions: "@sentry sentry_sdk github.com/getsentry/sentry-go",
    domain: "sentry.io",
  },
  { name: "PostHog", kind: "api", functions: "posthog posthog-js posthog-node", domain: "posthog.com" },
];

export interface ClientPackage {
  service: KnownService;
  name: string;
  hasFunctions: boolean;
}

const PACKAGES = new Map([...KNOWN_SERVICES, ...ORMS].flatMap((service) => {
  const all = (names: string | undefined, hasFunctions: boolean): [string, ClientPackage][] =>
    names?.split(" ").map((name) => [name, { service, name, hasFunctions }]) ?? [];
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
