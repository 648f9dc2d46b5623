import { type Place, placeText } from "../../protocol/system.ts";
import { argument } from "../evaluator/builtins.ts";
import { stringOf } from "../evaluator/strings.ts";
import { argumentsOf, type Call, type Native, native, UNKNOWN, type Value } from "../evaluator/values.ts";
import { derivation, type FoundUse, type Sources } from "../http/reader.ts";
import type { Import } from "../language.ts";
import { type ClientPackage, clientPackage, type KnownService, serviceCalled } from "./table.ts";

// Client libraries name things alike, so a few patterns serve for all of them.

/** A class or function of a package that gives a client. */
const MAKES_CLIENT = new RegExp(
  "(Client(Type)?|Pool|Conn(ection)?|Session|Engine|DB|Db|Database|DataSource|Tx|Txx|Stmt|Transaction|Repository|" +
    "EntityManager|Collection|Producer|Consumer|Queue|Worker|Channel|Transport(er)?|Cluster|Redis|Builder|Dialer)$|" +
    "^(connect|Connect|Open|Dial|create_\\w*(engine|pool|client|connection)|\\w*sessionmaker|scoped_session|from_url|" +
    "get_redis_connection|drizzle|knex|Knex|Kysely|Sequelize|SQLAlchemy|Minio|Storage|Octokit|SMTP_SSL|IMAP4(_SSL)?|" +
    "Mail|MailBox|FastMail|Message|JIRA|Jira|Confluence|Cmdable|New|NewWriter|NewReader|NewFromConfig|model|build|" +
    "initialize|client)$",
);

/** A client's method that gives another client, and not data. */
const GIVES_CLIENT = new RegExp(
  "^(\\$extends|\\$replica|\\$primary|on|once|db|Database|[cC]ollection|[bB]ucket|[cC]hannel|createChannel|producer|" +
    "consumer|admin|cursor|connect|getConnection|Conn|[aA]cquire|[bB]egin\\w*|[pP]ipeline|multi|duplicate|define|" +
    "Prepare\\w*|Stmt\\w*|model|getRepository|WithContext|Session|Debug|pubsub|client|session|from_url|initialize|promise)$",
);

/** A method whose callback is given a client. */
const LENDS_CLIENT = /^(\$?[tT]ransaction|then|tx|task|begin|RunInTx)$/;

/** The names of a client that cause no traffic. */
const IS_LOCAL =
  /^(\$?on|once|off|task|init_app|Scan|Err|Error|String|toString|bind|catch|finally)$|(Error|Exception)$/;

/** A base class whose subclasses are tables or collections, and their members that go to the database. */
const RECORD_CLASS = /^(Model|Document|BaseEntity|AbstractUser|AbstractBaseUser)$/;
const RECORD_MEMBER = new RegExp(
  "^(objects|query|a?save|a?delete\\w*|refresh_from_db|find\\w*|(bulk_?)?[cC]reate|insert\\w*|update\\w*|upsert|" +
    "destroy|remove|count\\w*|exists|aggregate|select|filter|get_or_\\w+)$",
);

/** As `MeiliSearch`, `TwitterApi` and `createOpenRouter` are. */
function isNamedFor(key: string, { name }: KnownService): boolean {
  return key.toLowerCase().replace(/(api|sdk)$/, "").endsWith(name.toLowerCase());
}

const MAKES_PRISMA_CLIENT = derivation((text) => /\bPrismaClient\b/.test(text));

/**
 * Stands in for the packages of databases, queues and the like while code is evaluated, and notes each call of their
 * clients. So a client is followed wherever the evaluator follows values: through modules, fields and declared types.
 */
export class ServiceClients {
  readonly #uses = new Map<string, FoundUse>();
  readonly #libraries = new Map<string, Value | undefined>();
  readonly #clients = new Map<string, Native>();

  constructor(private readonly sources: Sources) {}

  get uses(): FoundUse[] {
    return [...this.#uses.values()];
  }

  /** Whether a client may start in the file. */
  isSeed(file: string): boolean {
    const isClient = ({ specifier, target }: Import): boolean =>
      target.type !== "file" && (/^(aio)?boto3$/.test(specifier) || !!clientPackage(specifier));
    return this.sources.importsOf(file).some(isClient) || this.sources.derived(MAKES_PRISMA_CLIENT, file);
  }

  /** As `Dialect.library`. */
  library(name: string): Value | undefined {
    if (!name.startsWith("import:")) return undefined;
    return this.#libraries.getOrInsertComputed(name, () => {
      const path = name.slice("import:".length);
      // Prisma's client is generated into any folder, and seldom committed.
      if (path.endsWith(".PrismaClient")) return this.#maker("Prisma", name);
      if (/^(aio)?boto3\b.*\.(client|resource)$/.test(path)) return this.#awsMaker();
      const found = path.includes("(") ? undefined : clientPackage(path);
      return found && this.#partOf(found, path);
    });
  }

  /** A method that a package adds to the repo's own code, as Celery does to a task. */
  method(service: string, name: string): Value {
    return this.#client(service, name);
  }

  #partOf({ service, name, hasFunctions }: ClientPackage, path: string): Value | undefined {
    const key = path.slice(path.lastIndexOf(".") + 1);
    const isWhole = path === name || !path.slice(name.length).includes(".");
    if (RECORD_CLASS.test(key) && service.kind === "database") return this.#record(service.name);
    if (/^(connections?|transaction)$/.test(key)) return this.#client(service.name, "");
    if (isWhole || MAKES_CLIENT.test(key) || isNamedFor(key, service)) {
      return this.#maker(service.name, `import:${path}`);
    }
    return hasFunctions ? this.#client(service.name, key) : undefined;
  }

  #note(service: string, { file, line }: Place): void {
    // A struct that is written out has no line of its own.
    if (line > 0) this.#uses.set(`${service} ${placeText({ file, line })}`, { service, file, line });
  }

  #maker(service: string, name: string): Native {
    const client = this.#client(service, "");
    return {
      type: "native",
      instance: () => client,
      call: (call) => {
        this.#note(service, call.site);
        call.evaluator.calls.handOver(argumentsOf(call));
        return client;
      },
      get: (key) => {
        if (key === "default") return undefined;
        // A name that grows in a loop would never end.
        return name.length > 200
          ? UNKNOWN
          : this.library(`${name}.${key}`) ?? { type: "external", name: `${name}.${key}` };
      },
    };
  }

  /** boto3 has one function for all of AWS, whose argument names the service. */
  #awsMaker(): Native {
    return native((call) => {
      const service = serviceCalled(stringOf(argument(call, 0, "service_name")) ?? "")?.name ?? "AWS";
      this.#note(service, call.site);
      return this.#client(service, "");
    });
  }

  /** A client, or its member of that name. */
  #client(service: string, key: string): Native {
    return this.#clients.getOrInsertComputed(`${service} ${key}`, () => ({
      type: "native",
      isClient: true,
      call: (call) => this.#call(service, key, call),
      instance: MAKES_CLIENT.test(key) || key === "" ? () => this.#client(service, "") : undefined,
      get: (name) => {
        // In Go, a client comes with an error.
        if (/^\d+$/.test(name)) return name === "0" ? this.#client(service, "") : UNKNOWN;
        return name === "Model" && service === "SQL database" && key === ""
          ? this.#model(service)
          : this.#client(service, name);
      },
    }));
  }

  /** Flask's `db.Model` is a base class, and gorm's starts a query. */
  #model(service: string): Native {
    const record = this.#record(service);
    return { ...record, call: (call) => call.site.file.endsWith(".go") ? this.#call(service, "Model", call) : record };
  }

  #record(service: string): Native {
    const record: Native = {
      type: "native",
      isRecord: true,
      call: () => record,
      instance: () => record,
      get: (key) => RECORD_MEMBER.test(key) ? this.#client(service, key) : undefined,
    };
    return record;
  }

  #call(service: string, key: string, call: Call): Value {
    const { evaluator, site } = call;
    const client = this.#client(service, "");
    // These only declare a table, or a column of one.
    const isDeclaration = /^(Column|relationship|ForeignKey|Table|Integer|Text|DateTime|Boolean|backref)$/.test(key) &&
      !site.file.endsWith(".go");
    if (!IS_LOCAL.test(key) && !isDeclaration) this.#note(service, site);
    for (const value of argumentsOf(call)) {
      if (value.type === "function" && LENDS_CLIENT.test(key)) evaluator.call(value, [client], call);
      else evaluator.calls.handOver([value]);
    }
    // To call a client itself is to open a session, as with SQLAlchemy's `sessionmaker`, or to make a record.
    return key === "" || GIVES_CLIENT.test(key) ? client : UNKNOWN;
  }
}
