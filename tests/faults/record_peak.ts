import process from "node:process";

// Loaded before the product, this adds the process's peak memory in megabytes to a file as it exits.
addEventListener("unload", () => {
  Deno.writeTextFileSync(Deno.env.get("PEAK_FILE"), `${process.resourceUsage().maxRSS / 1024}\n`, { append: true });
});
