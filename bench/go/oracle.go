//go:build ignore

// Prints what go/types resolves in a repo, as JSON. Modules outside the repo are refused, so nothing is downloaded.
// Usage: go run oracle.go REPO
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

type report struct {
	// The files that this platform builds.
	Files map[string]bool `json:"files"`
	// "from -> to" is true for a use of a package-level name, and false for members alone or a blank import.
	Edges map[string]bool `json:"edges"`
	// The "file:line" of each call, under the "file:line name" of the function or method that it names.
	Calls map[string][]string `json:"calls"`
	// The same for a call through an interface of the repo, under each method that implements it. Tests are left out.
	Dispatched map[string][]string `json:"dispatched"`
	// What it cannot judge: the "file:line name" of a call that it cannot follow, or of a generic type's method.
	Unjudged map[string]bool `json:"unjudged"`
}

type loader struct {
	root     string
	fileSet  *token.FileSet
	standard types.Importer
	folders  map[string]string
	loaded   map[string]*types.Package
	report   report
	// The calls through each interface, by the name of the method.
	through map[*types.Interface]map[string][]string
}

type importFunc func(string) (*types.Package, error)

func (f importFunc) Import(path string) (*types.Package, error) { return f(path) }

func (l *loader) Import(importPath string) (*types.Package, error) {
	folder, isOwn := l.folders[importPath]
	if !isOwn && !strings.Contains(strings.Split(importPath, "/")[0], ".") {
		return l.standard.Import(importPath)
	}
	if _, isKnown := l.loaded[importPath]; isOwn && !isKnown {
		l.loaded[importPath] = nil
		files, _ := build.ImportDir(folder, 0)
		l.loaded[importPath] = l.check(importPath, files.GoFiles, l)
	}
	if l.loaded[importPath] == nil {
		return nil, errors.New("outside the repo")
	}
	return l.loaded[importPath], nil
}

// place gives the file of a position from the repo's root, and its line, whatever //line comments say.
func (l *loader) place(pos token.Pos) (file string, line int, isOwn bool) {
	position := l.fileSet.PositionFor(pos, false)
	file, isOwn = strings.CutPrefix(position.Filename, l.root+string(filepath.Separator))
	return filepath.ToSlash(file), position.Line, isOwn
}

func (l *loader) key(object types.Object) (string, bool) {
	file, line, isOwn := l.place(object.Pos())
	return fmt.Sprintf("%s:%d %s", file, line, object.Name()), isOwn
}

func (l *loader) check(importPath string, names []string, imports types.Importer) *types.Package {
	var files []*ast.File
	for _, name := range names {
		folder := l.folders[strings.TrimSuffix(importPath, "_test")]
		if file, err := parser.ParseFile(l.fileSet, filepath.Join(folder, name), nil, 0); err == nil {
			files = append(files, file)
		}
	}
	info := &types.Info{Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{}}
	config := types.Config{Importer: imports, Error: func(error) {}}
	checked, _ := config.Check(importPath, l.fileSet, files, info)
	for name, object := range info.Uses {
		from, _, _ := l.place(name.Pos())
		if to, _, isOwn := l.place(object.Pos()); isOwn && to != from {
			edge := from + " -> " + to
			l.report.Edges[edge] = l.report.Edges[edge] || object.Parent() == object.Pkg().Scope()
		}
	}
	for _, file := range files {
		name, _, _ := l.place(file.Pos())
		for _, spec := range file.Imports {
			if folder := l.folders[strings.Trim(spec.Path.Value, `"`)]; folder != "" && spec.Name.String() == "_" {
				loaded, _ := filepath.Glob(filepath.Join(folder, "*.go"))
				for _, to := range loaded {
					edge := name + " -> " + filepath.ToSlash(to[len(l.root)+1:])
					if _, isKnown := l.report.Edges[edge]; !isKnown {
						l.report.Edges[edge] = false
					}
				}
			}
		}
		if !l.report.Files[name] {
			l.report.Files[name] = true
			ast.Inspect(file, func(node ast.Node) bool {
				if call, isCall := node.(*ast.CallExpr); isCall {
					l.noteCall(call.Fun, nil, info)
				}
				return true
			})
		}
	}
	return checked
}

func (l *loader) noteCall(callee ast.Expr, selection *types.Selection, info *types.Info) {
	switch callee := ast.Unparen(callee).(type) {
	case *ast.IndexExpr:
		l.noteCall(callee.X, nil, info)
	case *ast.IndexListExpr:
		l.noteCall(callee.X, nil, info)
	case *ast.SelectorExpr:
		l.noteCall(callee.Sel, info.Selections[callee], info)
	case *ast.Ident:
		function, isFunction := info.Uses[callee].(*types.Func)
		file, line, _ := l.place(callee.Pos())
		site := fmt.Sprintf("%s:%d", file, line)
		if info.Uses[callee] == nil {
			l.report.Unjudged[site+" "+callee.Name] = true
		}
		if !isFunction {
			return
		}
		key, isOwn := l.key(function)
		if !isOwn {
			return
		}
		l.report.Calls[key] = append(l.report.Calls[key], site)
		if selection != nil && isOpenInterface(selection.Recv()) {
			l.report.Unjudged[site+" "+callee.Name] = true
		}
		if whole := interfaceOf(selection); whole != nil && !strings.HasSuffix(file, "_test.go") {
			if l.through[whole] == nil {
				l.through[whole] = map[string][]string{}
			}
			l.through[whole][callee.Name] = append(l.through[whole][callee.Name], site)
		}
	}
}

// Which types implement Pager[T] depends on what each caller passes for T, and the oracle does not follow that.
func isOpenInterface(holder types.Type) bool {
	named, isNamed := holder.(*types.Named)
	return isNamed && types.IsInterface(named) && slices.ContainsFunc(slices.Collect(named.TypeArgs().Types()), func(arg types.Type) bool {
		_, isParameter := arg.(*types.TypeParam)
		return isParameter
	})
}

// interfaceOf follows embedded fields to the interface that a method is selected from, if there is one.
func interfaceOf(selection *types.Selection) *types.Interface {
	if selection == nil {
		return nil
	}
	holder, steps := selection.Recv(), selection.Index()
	for _, step := range steps[:len(steps)-1] {
		if pointer, isPointer := holder.Underlying().(*types.Pointer); isPointer {
			holder = pointer.Elem()
		}
		holder = holder.Underlying().(*types.Struct).Field(step).Type()
	}
	whole, _ := holder.Underlying().(*types.Interface)
	return whole
}

// types.Implements is true of any type that embeds one from a refused module, so each method is looked for.
func implements(holder types.Type, whole *types.Interface) bool {
	for wanted := range whole.Methods() {
		found, _, _ := types.LookupFieldOrMethod(holder, false, wanted.Pkg(), wanted.Name())
		if found == nil || !types.Identical(found.Type(), wanted.Type()) {
			return false
		}
	}
	return true
}

func (l *loader) noteImplementations(named types.Object) {
	if generic, isNamed := named.Type().(*types.Named); isNamed && generic.TypeParams().Len() > 0 {
		for method := range generic.Methods() {
			key, _ := l.key(method)
			l.report.Unjudged[key] = true
		}
		return
	}
	holder := types.NewPointer(named.Type())
	for whole, calls := range l.through {
		if !implements(holder, whole) {
			continue
		}
		for name, sites := range calls {
			method, _, _ := types.LookupFieldOrMethod(holder, false, named.Pkg(), name)
			if function, isFunction := method.(*types.Func); isFunction && !types.IsInterface(function.Signature().Recv().Type()) {
				if key, isOwn := l.key(method); isOwn {
					l.report.Dispatched[key] = append(l.report.Dispatched[key], sites...)
				}
			}
		}
	}
}

func (l *loader) findFolders() error {
	moduleLine := regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
	paths := map[string]string{}
	return filepath.WalkDir(l.root, func(folder string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if slices.Contains([]string{".git", "node_modules", "testdata", "vendor"}, entry.Name()) {
			return fs.SkipDir
		}
		paths[folder] = path.Join(paths[filepath.Dir(folder)], entry.Name())
		manifest, _ := os.ReadFile(filepath.Join(folder, "go.mod"))
		if match := moduleLine.FindSubmatch(manifest); match != nil {
			paths[folder] = string(match[1])
		}
		if sources, _ := filepath.Glob(filepath.Join(folder, "*.go")); len(sources) > 0 {
			l.folders[paths[folder]] = folder
		}
		return nil
	})
}

func (l *loader) checkTests(importPath string) {
	files, _ := build.ImportDir(l.folders[importPath], 0)
	tested := l.loaded[importPath]
	if len(files.TestGoFiles) > 0 {
		tested = l.check(importPath, slices.Concat(files.GoFiles, files.TestGoFiles), l)
	}
	l.check(importPath+"_test", files.XTestGoFiles, importFunc(func(wanted string) (*types.Package, error) {
		if wanted == importPath {
			return tested, nil
		}
		return l.Import(wanted)
	}))
}

func main() {
	build.Default.CgoEnabled = false
	fileSet := token.NewFileSet()
	l := &loader{
		root: os.Args[1], fileSet: fileSet, standard: importer.ForCompiler(fileSet, "source", nil),
		folders: map[string]string{}, loaded: map[string]*types.Package{}, through: map[*types.Interface]map[string][]string{},
		report: report{map[string]bool{}, map[string]bool{}, map[string][]string{}, map[string][]string{}, map[string]bool{}},
	}
	if err := l.findFolders(); err != nil {
		panic(err)
	}
	for importPath := range l.folders {
		l.Import(importPath)
	}
	for importPath, checked := range l.loaded {
		for _, name := range checked.Scope().Names() {
			if named, isType := checked.Scope().Lookup(name).(*types.TypeName); isType {
				l.noteImplementations(named)
			}
		}
		l.checkTests(importPath)
	}
	json.NewEncoder(os.Stdout).Encode(l.report)
}
