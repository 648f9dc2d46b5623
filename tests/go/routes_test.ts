import { deepEqual } from "node:assert/strict";
import { linesOf, surveyFiles } from "../system/support.ts";

async function routesOf(code, library = "flag") {
  const main = `package main\nimport ("${library}"; "net/http"; "strings")\n${code}`;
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

Deno.test("Go: chi takes its prefix off the path for another chi router, and for no other handler", async () => {
  const code = `func main() {
	r, plain, bare, inner := chi.NewRouter(), http.NewServeMux(), http.NewServeMux(), chi.NewRouter()
	plain.Handle("/plain/a", nil)
	bare.Handle("/b", nil)
	inner.Get("/inner/c", nil)
	r.Mount("/plain", plain)
	r.Mount("/bare", http.StripPrefix("/bare", bare))
	r.Route("/v1", func(r chi.Router) { r.Handle("/inner/*", inner) })
}`;
  deepEqual(await routesOf(code, "github.com/go-chi/chi/v5"), ["ANY /bare/b", "ANY /plain/a", "GET /v1/inner/c"]);
});

Deno.test("Go: a route of gorilla/mux without a path serves all that its router does", async () => {
  const code = `func main() {
	r := mux.NewRouter()
	r.PathPrefix("/files").Subrouter().Methods("PUT").Handler(nil)
	r.Path("/item").Subrouter().Methods("GET").Handler(nil)
	r.Methods("OPTIONS").Handler(nil)
}`;
  deepEqual(await routesOf(code, "github.com/gorilla/mux"), ["PUT /files/{path}", "GET /item", "OPTIONS /{path}"]);
});

Deno.test("Go: Fiber mounts an app under a prefix that is no plain string, and a chain's All is middleware", async () => {
  const code = `func main() {
	app, shop, blog := fiber.New(), fiber.New(), fiber.New()
	shop.RouteChain("/cart").All(nil).Get(nil)
	blog.Get("/posts", nil)
	app.Use([]string{"/shop"}, shop)
	app.Use(chosen(), blog)
}`;
  deepEqual(await routesOf(code, "github.com/gofiber/fiber/v3"), [
    "GET /shop/cart",
    "The full path of 1 route could not be worked out: main.go:6.",
  ]);
});
