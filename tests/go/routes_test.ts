import { deepEqual } from "node:assert/strict";
import { linesOf, surveyFiles } from "../system/support.ts";

async function routesOf(code) {
  const main = `package main\nimport ("flag"; "net/http"; "strings")\n${code}`;
  const system = await surveyFiles({ "go.mod": "module example.com/app", "main.go": main });
  return [...linesOf(system), ...system.caveats];
}

Deno.test("Go: what is filled by index, through a pointer or by a loop does not keep its first value", async () => {
  const found = await routesOf(`func main() {
	http.Handle("GET /items", nil)
	http.Handle("GET /items/{ids}", nil)
	ids := make([]string, len(wanted))
	for i, id := range wanted { ids[i] = id }
	http.Get("http://localhost/items/" + strings.Join(ids, ","))
	var id string
	row.Scan(&id)
	http.Get("http://localhost/items/" + id)
	at, paths := 0, []string{"/a", "/b"}
	for ; at < len(paths); at++ { http.Handle(paths[at], nil) }
}`);
  deepEqual(found, [
    "GET /items",
    "GET /items/{ids} ← main.go:8 ← main.go:11",
    "The full path of 1 route could not be worked out: main.go:13.",
  ]);
});

Deno.test("Go: a flag has its default, and files behind middleware are no route", async () => {
  const found = await routesOf(`func cached(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { next.ServeHTTP(w, r) })
}
func main() {
	http.Handle("/assets/", cached(http.FileServer(nil)))
	http.Handle(*flag.String("prefix", "/api", "") + "/items", cached(nil))
}`);
  deepEqual(found, ["ANY /api/items"]);
});
