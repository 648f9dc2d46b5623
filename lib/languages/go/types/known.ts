/**
 * The parts of outside packages that bear on the repo's own calls: generics, which give back the repo's types, and
 * interfaces, which the repo's types implement. A few functions that open something are here so that closing it is in
 * no doubt. Whatever else is named in these packages counts as any outside name.
 */
export const KNOWN_PACKAGES: Record<string, string> = {
  builtin: `type error interface { Error() string }`,
  cmp: `func Or[T any](...T) T`,
  errors: `func AsType[E any](error) (E, bool)`,
  iter: `
    type Seq[V any] func(func(V) bool)
    type Seq2[K, V any] func(func(K, V) bool)
    func Pull[V any](Seq[V]) (func() (V, bool), func())
    func Pull2[K, V any](Seq2[K, V]) (func() (K, V, bool), func())`,
  maps: `
    import "iter"
    func All[M ~map[K]V, K, V any](M) iter.Seq2[K, V]
    func Keys[M ~map[K]V, K, V any](M) iter.Seq[K]
    func Values[M ~map[K]V, K, V any](M) iter.Seq[V]
    func Clone[M any](M) M
    func Collect[K, V any](iter.Seq2[K, V]) map[K]V`,
  slices: `
    import "iter"
    ${each("All Backward", (name) => `func ${name}[S ~[]E, E any](S) iter.Seq2[int, E]`)}
    ${each("Collect Sorted SortedFunc SortedStableFunc", (name) => `func ${name}[E any](iter.Seq[E], ...any) []E`)}
    ${each("Max MaxFunc Min MinFunc", (name) => `func ${name}[S ~[]E, E any](S, ...any) E`)}
    ${each("AppendSeq Clip Clone Compact CompactFunc Concat", (name) => `func ${name}[S any](S, ...any) S`)}
    ${each("Delete DeleteFunc Grow Insert Repeat Replace", (name) => `func ${name}[S any](S, ...any) S`)}
    func Chunk[S any](S, int) iter.Seq[S]
    func Values[S ~[]E, E any](S) iter.Seq[E]`,
  sync: `
    type Locker interface { Lock(); Unlock() }
    func OnceValue[T any](func() T) func() T
    func OnceValues[A, B any](func() (A, B)) func() (A, B)`,
  "sync/atomic": `
    type Pointer[T any] struct{}
    func (*Pointer[T]) Load() *T
    func (*Pointer[T]) Store(*T)
    func (*Pointer[T]) Swap(*T) *T
    func (*Pointer[T]) CompareAndSwap(*T, *T) bool`,
  unique: `
    type Handle[T any] struct{}
    func (Handle[T]) Value() T
    func Make[T any](T) Handle[T]`,
  weak: `
    type Pointer[T any] struct{}
    func (Pointer[T]) Value() *T
    func Make[T any](*T) Pointer[T]`,
  reflect: `func TypeAssert[T any](any) (T, bool)`,
  "connectrpc.com/connect": `
    type Request[T any] struct { Msg *T }
    type Response[T any] struct { Msg *T }
    func NewRequest[T any](*T) *Request[T]
    func NewResponse[T any](*T) *Response[T]`,

  "container/heap": `
    import "sort"
    type Interface interface { sort.Interface; Push(any); Pop() any }`,
  context: `
    import "time"
    type Context interface { Deadline() (time.Time, bool); Done() <-chan struct{}; Err() error; Value(any) any }`,
  "database/sql": `
    type Scanner interface { Scan(any) error }
    func Open(string, string) (*DB, error)`,
  "database/sql/driver": `type Valuer interface { Value() (any, error) }`,
  encoding: `
    type BinaryMarshaler interface { MarshalBinary() ([]byte, error) }
    type BinaryUnmarshaler interface { UnmarshalBinary([]byte) error }
    type TextMarshaler interface { MarshalText() ([]byte, error) }
    type TextUnmarshaler interface { UnmarshalText([]byte) error }`,
  "encoding/json": `
    type Marshaler interface { MarshalJSON() ([]byte, error) }
    type Unmarshaler interface { UnmarshalJSON([]byte) error }`,
  flag: `type Value interface { String() string; Set(string) error }`,
  fmt: `
    type Stringer interface { String() string }
    type GoStringer interface { GoString() string }`,
  io: `
    type Reader interface { Read([]byte) (int, error) }
    type Writer interface { Write([]byte) (int, error) }
    type Closer interface { Close() error }
    type Seeker interface { Seek(int64, int) (int64, error) }
    type ReaderAt interface { ReadAt([]byte, int64) (int, error) }
    type WriterAt interface { WriteAt([]byte, int64) (int, error) }
    type ReaderFrom interface { ReadFrom(Reader) (int64, error) }
    type WriterTo interface { WriteTo(Writer) (int64, error) }
    type StringWriter interface { WriteString(string) (int, error) }
    type ReadCloser interface { Reader; Closer }
    type ReadSeeker interface { Reader; Seeker }
    type ReadWriter interface { Reader; Writer }
    type WriteCloser interface { Writer; Closer }
    type WriteSeeker interface { Writer; Seeker }
    type ReadSeekCloser interface { Reader; Seeker; Closer }
    type ReadWriteCloser interface { Reader; Writer; Closer }
    type ReadWriteSeeker interface { Reader; Writer; Seeker }`,
  "io/fs": `
    import ("io"; "time")
    type FS interface { Open(string) (File, error) }
    type File interface { io.ReadCloser; Stat() (FileInfo, error) }
    type DirEntry interface { Name() string; IsDir() bool; Type() FileMode; Info() (FileInfo, error) }
    type FileInfo interface { Name() string; Size() int64; Mode() FileMode; ModTime() time.Time; IsDir() bool; Sys() any }`,
  os: `
    import "io/fs"
    type DirEntry = fs.DirEntry
    type FileInfo = fs.FileInfo
    ${each("Create CreateTemp Open OpenFile", (name) => `func ${name}(...any) (*File, error)`)}`,
  net: `
    import ("io"; "time")
    type Addr interface { Network() string; String() string }
    type Listener interface { io.Closer; Accept() (Conn, error); Addr() Addr }
    type Conn interface {
      io.ReadWriteCloser; LocalAddr() Addr; RemoteAddr() Addr
      SetDeadline(time.Time) error; SetReadDeadline(time.Time) error; SetWriteDeadline(time.Time) error
    }`,
  "net/http": `
    import "io"
    type Handler interface { ServeHTTP(ResponseWriter, *Request) }
    type ResponseWriter interface { io.Writer; Header() Header; WriteHeader(int) }
    type RoundTripper interface { RoundTrip(*Request) (*Response, error) }
    type Flusher interface { Flush() }`,
  sort: `type Interface interface { Len() int; Less(int, int) bool; Swap(int, int) }`,
};

function each(names: string, declare: (name: string) => string): string {
  return names.split(" ").map(declare).join("\n");
}
