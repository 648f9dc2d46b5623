/** For `checkShapes`. */
export const SHAPES = {
  "`new` of a value, and a name across two of the parser's pieces": [
    "A.H𝒳t",
    `package main
type A struct{}
/*${" ".repeat(4956)}*/ func (A) H𝒳t()
func use(c chan A) {
  (*new([]A{{}}))[0].H𝒳t() // call
  new(<-c).H𝒳t() // call
}`,
  ],
  "literals that do not spell their type": [
    "Row",
    `package main
type Row struct{ id int }
type Line = Row // reference
type Rows []*Row // reference
var byKey = map[Row]int{ // reference
  {id: 1}: 1, // new
}
var all = Rows{
  {}, // new
}
var nested = [][]int{{1}}
var line = Line{} // new
`,
  ],
  "a key in the literal of a type parameter": [
    "Row.id",
    `package main
type Row struct{ id int }
func make[T Row]() T { return T{id: 1} } // reference
`,
  ],
  "types that differ between builds": ["open_windows.go#Pipe.Shut", {
    "open_linux.go": `package main
      type Socket struct{}
      func (Socket) Shut()
      func Open() (Socket, error)
      type Conn = Socket
      var Shared Socket
      type Holder struct{ conn Socket }
      func linux() { Shared.Shut() }`,
    "open_windows.go": `package main
      type Pipe struct{}
      func (Pipe) Shut()
      func Open() (Pipe, error)
      type Conn = Pipe
      var Shared Pipe
      type Holder struct{ conn Pipe }`,
    "main.go": `package main
      func use(conn *Conn, holder Holder) {
        opened, _ := Open()
        opened.Shut() // call
        conn.Shut() // call
        Shared.Shut() // call
        holder.conn.Shut() // call
      }`,
  }],
  "a constraint that lists its types": [
    "A.Hit",
    `package main
type A struct{}
func (*A) Hit()
type B struct{}
func (B) Hit()
type C struct{}
func (C) Hit()
func others[T interface{ B | C; Hit() }](t T) { t.Hit() }
func listed[T interface{ *A | C; Hit() }](t T) { t.Hit() } // call
func pointer[T any, P interface{ *T; Hit() }](t T) { P(&t).Hit() } // call
`,
  ],
  "a type that is declared as another keeps what its fields promote": [
    "Inner.Start",
    `package main
type Inner struct{}
func (*Inner) Start(interface{ X() })
type Outer struct{ *Inner }
type Copy Outer
func (Copy) Stop()
type Both interface{ Start(interface{ X() }); Stop() }
type Other interface{ Start(interface{ Y() }) }
func use(both Both, other Other) {
  both.Start(nil) // call
  other.Start(nil)
}`,
  ],
  "an interface in a field has its implementations": [
    "Job.store.Flush",
    `package main
type Disk struct{}
func (Disk) Flush() // reference
type Job struct{ store interface{ Flush() } }
func (job Job) Run() { job.store.Flush() } // call
`,
  ],
};
