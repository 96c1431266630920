"""Students re-run cells in any order, so a name that passes between cells must have one maker."""

import ast
import symtable
from collections import defaultdict

import nbformat

from tests.notebooks.test_lessons import every_notebook


def globals_read_within(scope):
    own = {each.get_name() for each in scope.get_symbols() if each.is_global()}
    return own.union(*map(globals_read_within, scope.get_children()))


def made_and_needed(source):
    """The names that a cell binds, and those that some statement reads before it binds them."""
    made, needed = set(), set()
    for statement in ast.parse(source).body:
        scope = symtable.symtable(ast.unparse(statement), "cell", "exec")
        symbols = scope.get_symbols()
        binds = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
        reads = {each.get_name() for each in symbols if each.is_referenced()}
        reads = reads.union(*map(globals_read_within, scope.get_children()))
        is_simple = isinstance(statement, ast.Assign | ast.AugAssign)
        inner = {
            name.id
            for node in ast.walk(statement)
            if isinstance(node, ast.comprehension)
            for name in ast.walk(node.target)
            if isinstance(name, ast.Name)
        }  # from Python 3.12, these seem to belong to the cell
        needed |= reads - made - inner - (set() if is_simple else binds)
        made |= binds - inner
    return made, needed


def clashes(sources):
    makers, borrowers = defaultdict(list), defaultdict(list)
    for number, source in sources.items():
        for names, cells in zip(made_and_needed(source), (makers, borrowers), strict=True):
            for name in names:
                cells[name].append(number)
    return {name: (makers[name], borrowers[name]) for name in borrowers if len(makers[name]) > 1}


def test_a_clash_is_found():
    assert clashes({0: "x = y = 1", 1: "def f(): return x", 2: "for x in []: y = x"}) == {
        "x": ([0, 2], [1])
    }


@every_notebook
def test_no_cell_relies_on_a_name_that_two_cells_make(path):
    cells = enumerate(nbformat.read(path, 4).cells)
    assert clashes({n: cell.source for n, cell in cells if cell.cell_type == "code"}) == {}
