import type { Framework } from "./framework.ts";

/** The database tools that run every file in a folder of migrations or seeds. */
export const migrations: Framework = {
  packages: [
    ...["knex", "kysely", "typeorm", "sequelize", "umzug", "@mikro-orm/core", "@adonisjs/lucid"],
    ...["node-pg-migrate", "db-migrate", "migrate-mongo"],
  ],
  entryPoints: (app) => app.files(app.folder, "**/{migration,migrations,*[-_]migrations,seeds,seeders}/**"),
};
