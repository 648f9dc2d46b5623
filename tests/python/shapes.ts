/** For `checkShapes`. */
export const SHAPES = {
  "a nonlocal name that is assigned further down": [
    "A.hit",
    `
class A:
    def hit(self): ...
def outer():
    def inner():
        nonlocal item
        item.hit()  # call
    item = A()
`,
  ],
  "syntax that the grammar lacks": [
    "a.py#A.hit",
    {
      "a.py": "class A:\n    def hit(self): ...\n",
      "main.py": `
lazy from .a import A
class Box[T: A = A, *Rest = *tuple[int, str]]:
    item: T
def use(box: Box[A]):
    item = (box.
item)
    item.hit()  # call
`,
    },
  ],
  "syntax that the grammar groups otherwise than Python": [
    "hit",
    `
def hit(): ...
def miss(): ...
def use(flag, other):
    both = *hit(), 1  # call
    if picked := miss if flag else hit:  # reference
        picked()  # call
    (((hit)))()  # call
    try: ...
    except miss, hit: ...  # reference
def shadowed(flag, other):
    with other if flag else other as hit:
        hit()
`,
  ],
  "containers, loops and comprehensions": [
    "A.hit",
    `
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from typing import NamedTuple, Optional, TypedDict
class A:
    def hit(self): ...
class B:
    def hit(self): ...
class Pair(NamedTuple):
    a: A
    b: B
    def first(self):
        a, _ = self
        a.hit()  # call
class Row(TypedDict):
    a: A
    b: B
def each() -> Iterator[A]: ...
def made():
    yield A()
def use(many: list[A], named: Mapping[str, "A"], both: tuple[A, B], pair: Pair, row: Row, *rest: A, **more: Optional[A]):
    many[0].hit()  # call
    many[1:][0].hit()  # call
    [x.hit() for x in many]  # call
    [x.hit() for x in [B()]]
    for key, value in named.items():
        value.hit()  # call
    for at, (a, b) in enumerate(zip(many, [B()])):
        a.hit()  # call
        b.hit()
    first, second = both
    first.hit()  # call
    second.hit()
    both[-1].hit()
    head, *tail = many
    tail.pop().hit()  # call
    pair.a.hit()  # call
    _, other = pair
    other.hit()
    row["a"].hit()  # call
    row["b"].hit()
    rest[0].hit()  # call
    more.get("x").hit()  # call
    next(each()).hit()  # call
    list(made())[0].hit()  # call
    sorted(many, key=lambda one: one.hit())  # call
    max(many).hit()  # call
    defaultdict(A)["x"].hit()  # call
    deque(many).popleft().hit()  # call
    {k: v for k, v in named.items()}["x"].hit()  # call
    f"{many[0].hit()!r:>{10}}"  # call
    [*many[0].hit()]  # call
`,
  ],
  "assignments and narrowing": [
    "A.hit",
    `
from typing import TypeGuard, cast
class A:
    def hit(self): ...
class B:
    def hit(self): ...
def is_a(x) -> TypeGuard[A]: ...
def use(x: A | B, y, z: object):
    v = A()
    v.hit()  # call
    v = B()
    v.hit()
    if isinstance(x, B):
        x.hit()
        return
    x.hit()  # call
    y.hit()  # unresolved
    isinstance(y, B) and y.hit()
    y.hit() if isinstance(y, (A, int)) else None  # call
    if is_a(z):
        z.hit()  # call
    if type(y) is B:
        y.hit()
    match y:
        case A():
            y.hit()  # call
        case B() as b:
            b.hit()
    either = B() if y else A()
    match either:
        case A(): ...
        case _:
            either.hit()
    cast("A", y).hit()  # call
    if (w := A()) is not None:
        w.hit()  # call
    while y:
        v.hit()  # call
        v = A()
    assert isinstance(y.inner, B)
    y.inner.hit()
    try:
        t = B()
    except ValueError:
        t = A()
    t.hit()  # call
`,
  ],
  "values that an exception, an inner function or a setter leaves behind": [
    "A.hit",
    `
import asyncio
from contextlib import suppress
from typing import *
class A:
    def hit(self): ...
class B:
    def hit(self): ...
    @property
    def held(self) -> A: ...
    @held.setter
    def held(self, value): ...
async def use(many: Sequence[A], queue: asyncio.Queue[A], a: Awaitable[A], b: Awaitable[B]):
    many[0].hit()  # call
    (await queue.get()).hit()  # call
    first, second = await asyncio.gather(a, b)
    first.hit()  # call
    second.hit()
    try:
        v = A()
        v = B()
    finally:
        v.hit()  # call
    v.hit()
    v.held = B()
    v.held.hit()  # call
    with suppress(KeyError):
        v = A()
        v = B()
    v.hit()  # call
    shared = B()
    def change():
        nonlocal shared
        shared = A()
    change()
    shared.hit()  # call
`,
  ],
  "generics, overloads and Self": [
    "A.hit",
    `
from typing import Callable, Generic, Literal, Self, TypeVar, overload
T = TypeVar("T")
M = TypeVar("M", bound="A")
class A:
    def hit(self): ...
    def chain(self) -> Self: ...
class B:
    def hit(self): ...
    @classmethod
    def make(cls): return cls()
class Repo(Generic[T]):
    def __init__(self, model: type[T]): self.model = model
    def get(self) -> T: ...
class As(Repo[A]): ...
class Box[U]:
    def __init__(self, item: U): self.item = item
Many = list[T]
type Lazy[V] = Callable[[], V]
def same(x: T | None) -> T: ...
def bounded(x: M):
    x.hit()  # call
@overload
def pick(a: Literal[True]) -> A: ...
@overload
def pick(a: Literal[False]) -> B: ...
def pick(a): ...
def use(repo: As, many: Many[A], lazy: Lazy[A]):
    repo.get().hit()  # call
    Repo(A).get().hit()  # call
    Repo(B).get().hit()
    Repo[A](None).model().hit()  # call
    Box(A()).item.hit()  # call
    Box(B()).item.hit()
    same(A()).chain().hit()  # call
    B.make().hit()
    many[0].hit()  # call
    lazy().hit()  # call
    pick(True).hit()  # call
    pick(False).hit()
`,
  ],
  "async, with, properties and descriptors": [
    "A.hit",
    `
import asyncio
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, overload
from sqlalchemy.orm import Mapped
from fastapi import Depends
class A(Exception):
    def hit(self): ...
    def __enter__(self): return self
    def __truediv__(self, other) -> "A": ...
class Lazy:
    @overload
    def __get__(self, owner: None, kind) -> "Lazy": ...
    @overload
    def __get__(self, owner: object, kind) -> A: ...
    def __get__(self, owner, kind): ...
@dataclass
class Holder:
    field: A
    related: Mapped[list["A"]]
    lazy = Lazy()
    @cached_property
    def cached(self): return A()
    def __call__(self) -> A:
        self.lazy.hit()  # call
Injected = Annotated[A, Depends("x")]
async def load() -> A: ...
@contextmanager
def opened(): yield A()
@asynccontextmanager
async def later(): yield A()
async def use(h: Holder, given: Injected):
    (await load()).hit()  # call
    asyncio.run(load()).hit()  # call
    with A() as a, opened() as b:
        a.hit()  # call
        b.hit()  # call
    async with later() as c:
        c.hit()  # call
    h.field.hit()  # call
    h.related[0].hit()  # call
    h.lazy.hit()  # call
    h.cached.hit()  # call
    h().hit()  # call
    (given / 2).hit()  # call
    try: ...
    except A as error:
        error.hit()  # call
`,
  ],
  "overrides, mixins and super": [
    "Child.hit",
    `
class Base:
    def hit(self): ...
    def run(self):
        self.hit()  # call
        getattr(self, self.name)()  # unresolved
        getattr(self, f"visit_{self.name}")()
class Mixin:
    def go(self):
        self.hit()  # call
class Child(Base):
    def hit(self):
        super().hit()
        Base.hit(self)
class Sibling(Base):
    def other(self):
        self.hit()
class Both(Mixin, Child):
    def hit(self):
        super().hit()  # call
class Mixed(Mixin, Child): ...
def use(base: Base):
    base.hit()  # call
    Base().hit()
    Both().hit()
    getattr(base, "hit")()  # call
    print(base.hit)  # reference
`,
  ],
  "outside receivers are not the repo's, and their results are unknown": [
    "A.get",
    `
import os, requests
from flask import g
from threading import Thread
class A(Thread):
    def get(self): ...
def use(session: requests.Session, thread: Thread, text: str):
    os.environ.get("x")
    requests.get("x")
    session.get("x")
    {}.get("x")
    thread.get()  # call
    g.store.get()  # unresolved
    requests.anything().get()  # unresolved
`,
  ],
  "a function that is stored, returned or wrapped": [
    "hit",
    `
from functools import partial
def hit(): ...
def miss(): ...
alias = hit  # reference
TABLE = {"a": hit, "b": miss}  # reference
def pick():
    return hit  # reference
class Job:
    def __init__(self, then=hit):  # reference
        self.then = then
    def run(self):
        self.then()  # call
alias()  # call
TABLE["a"]()  # call
pick()()  # call
partial(hit, 1)()  # call reference
for one in TABLE.values():
    one()  # call
@hit  # call
def decorated(hit):
    hit()
class Scope:
    def hit(self): ...
    def run(self):
        hit()  # call
[hit() for hit in ()]
`,
  ],
  "an attribute that a subclass replaces": [
    "Redis.hit",
    `
class Memory:
    def hit(self): ...
class Redis:
    def hit(self): ...
class Service:
    cache = Memory()
    fixed = Memory()
    def run(self):
        self.cache.hit()  # call
        self.fixed.hit()
class Remote(Service):
    cache = Redis()
`,
  ],
  "constructors": [
    "Base.__init__",
    `
class Base:
    def __init__(self): ...
    @classmethod
    def make(cls):
        return cls()  # new
    def copy(self):
        return type(self)()  # new
class Heir(Base): ...
class Own(Base):
    def __init__(self):
        super().__init__()  # call
Base()  # new
Heir()  # new
Own()
isinstance(1, Base)
`,
  ],
  "a class in types, patterns and strings": [
    "A",
    `
from typing import Literal
class A: ...
def use(a: "list[A]"):  # reference
    b: Literal["A"] = {"A": 1}["A"]
    match a:
        case A():  # reference
            raise A  # reference
    return A()  # new
class B(A): ...  # reference
B()
`,
  ],
  "Django's models and pytest's fixtures": [
    "A.hit",
    `
import pytest
from django.db import models
from somewhere import Related
class A(models.Model):
    def hit(self): ...
class B(models.Model):
    a = models.ForeignKey(A, null=True)
    named = models.ForeignKey("A")
    other = Related("A")
    def hit(self):
        self.a.hit()  # call
        self.named.hit()  # unresolved
        self.other.hit()  # unresolved
for a in A.objects.filter(x=1).order_by("x"):
    a.hit()  # call
B.objects.get().hit()
class Managed(A):
    objects = Related()
class Plain(A):
    objects = models.Manager()
class User(Related):
    def hit(self): ...
Managed.objects.get().hit()  # call
Plain.objects.first().hit()  # call
User.objects.create_user().hit()
@pytest.fixture
def made():
    yield A()
@pytest.fixture(name="short")
def short_fixture(): return A()
def test_it(made, short):
    short.hit()  # call
    made.hit()  # call
`,
  ],
  "fallback imports, globals and modules that are loaded": ["fast.py#hit", {
    "fast.py": "def hit(): ...\n",
    "slow.py": "def hit(): ...\n",
    "pkg/__init__.py": "from .run import run\nfrom fast import hit as renamed\n",
    "pkg/run.py": "import fast\ndef run(): return fast\n",
    "main.py": `
import importlib
from pkg import run, renamed as again
try:
    from fast import hit
except ImportError:
    from slow import hit
def use(name):
    hit()  # call
    again()  # call
    run().hit()  # call
    importlib.import_module("fast").hit()  # call
    importlib.import_module("slow").hit()
    importlib.import_module(name).hit()  # unresolved
def local():
    from slow import hit
    hit()
`,
  }],
  "a name that __all__ drops, and a module that its package binds by importing from it": ["pkg/a.py#hit", {
    "pkg/__init__.py": "from .a import *\na.hit()  # call\n",
    "pkg/a.py": 'def hit(): ...\ndef miss(): ...\n__all__ = ["miss"]\nif "hit" in __all__: __all__.remove("hit")\n',
    "main.py": "def hit(): ...\nfrom pkg.a import *\nhit()\n",
  }],
  "an __all__ that is imported": ["pkg/a.py#hit", {
    "pkg/__init__.py": "from .a import *\nfrom .a import __all__\n",
    "pkg/a.py": 'def hit(): ...\n__all__ = ["hit"]\n',
    "main.py": "from pkg import *\nhit()  # call\n",
  }],
  "a fixture under another name": [
    "made",
    `
import pytest
@pytest.fixture(name="short")
def made(): ...
def test_one(short): ...  # reference
def test_two(made): ...
`,
  ],
  "what an outside class makes": [
    "A.run",
    `
import factory
from threading import Thread
from injector import Client, Lazy
class A(Thread):
    def run(self): ...
class Maker(factory.django.DjangoModelFactory):
    class Meta:
        model = A
Thread().run()
Thread(target=A).run()
Client("x").run()
Lazy(A).run()  # unresolved
Maker().run()  # call
`,
  ],
  "heirs of a base that has another name": ["pkg/base.py#Base.__init__", {
    "pkg/__init__.py": "from .base import Base as Plugin\n",
    "pkg/base.py": "class Base:\n    def __init__(self): ...\n",
    "mail.py": "from pkg import Plugin\nclass Mail(Plugin): ...\nMail()  # new\n",
    "chat.py": "from pkg import base\nclass Chat(  # type: ignore[misc]\n    base.Base,\n): ...\nChat()  # new\n",
  }],
  "a protocol under another name, and one that an outside base may complete": [
    "A.tap",
    `
from typing import Protocol as Shape
from library import Base
class Small(Shape):
    def tap(self): ...
class Large(Small, Shape):
    def close(self): ...
class A(Base):
    def tap(self): ...
def use(small: Small, large: Large):
    small.tap()  # call
    large.tap()  # unresolved
`,
  ],
  "a method by a computed name": ["a.py#A.hit", {
    "a.py": "class A:\n    def hit(self): ...\n",
    "b.py": "from a import A\ndef use(a: A, name):\n    getattr(a, name)()  # unresolved\n    getattr([], name)()\n",
  }],
  "a function by a computed name": [
    "hit",
    `
def hit(): ...
def use(name):
    globals()[name]()  # unresolved
    globals().get(name)()  # unresolved
    globals()[f"run_{name}"]()
    globals()[name] = 1
`,
  ],
  "what a subclass makes in place of its base": [
    "A.hit",
    `
class A:
    def hit(self): ...
class B:
    def hit(self): ...
class Base:
    kind = B
    def make(self): return B()
    def run(self):
        self.make().hit()  # call
        self.kind().hit()  # call
        made = self.make()
        made.hit()  # call
class Heir(Base):
    kind = A
    def make(self):
        super().make().hit()
        return A()
Base().make().hit()
`,
  ],
  "a class that a parameter holds": [
    "A",
    `
class A:
    @classmethod
    def make(klass):
        return klass()  # new
def use(kind: type[A], other: type[int]):  # reference
    kind()  # new
    other()
`,
  ],
};
