#!/usr/bin/env python3
"""Play against the engine in a window, under any preset. It knows no rule of the game: `state` says it all.

python3 docs/desktop.py [ENGINE]
"""

import sys
import tkinter as tk
from tkinter import messagebox, ttk

from dreadfish import Board, Cell, Engine, EngineError, ShapedShip, Ship, cell_name

SIDE = 34  # Of a cell, in pixels.
PAUSE_MS = 500  # Before each of the opponent's moves, so that the eye can follow them.
WATER, SHIP, HEAD, AIM, HINT = "#dcecf7", "#8d99a6", "#56616d", "#ffd54f", "#8fdc9a"
LEGEND = "•  miss      ×  hit      #  sunk      ?  only the volley's totals are known      –  ruled out"


class Sea(ttk.Frame):
    """One board, with its title and its ships afloat."""

    def __init__(self, parent: tk.Misc, title: str) -> None:
        super().__init__(parent, padding=8)
        ttk.Label(self, text=title, font="TkHeadingFont").pack()
        self.canvas = tk.Canvas(self, highlightthickness=0)
        self.canvas.pack()
        self.afloat = ttk.Label(self)
        self.afloat.pack(pady=4)

    def draw(
        self, rows: int, columns: int, board: Board, ships: list[Ship | ShapedShip], colours: dict[Cell, str]
    ) -> None:
        self.canvas.delete("all")
        self.canvas.configure(width=(columns + 1) * SIDE + 1, height=(rows + 1) * SIDE + 1)
        for column in range(columns):
            self.write((-1, column), str(column + 1))
        for row in range(rows):
            self.write((row, -1), cell_name((row, 0))[0])
            for column in range(columns):
                self.box((row, column), (row, column), 0, colours.get((row, column), WATER))
        for ship in ships:
            if isinstance(ship, Ship):
                self.box(ship.cells[0], ship.cells[-1], 3, SHIP)
                continue
            for cell in ship.cells:
                self.box(cell, cell, 1, HEAD if cell == ship.head else SHIP)
        for cells, colour in [(board.hits, "#f4a582"), (board.wrecks, "#d6604d")]:
            for cell in cells:
                self.box(cell, cell, 6, colour)
        layers = {"–": board.closed, "•": board.misses, "?": board.doubt, "×": board.hits, "#": board.wrecks}
        marks = {cell: mark for mark, cells in layers.items() for cell in cells}
        for cell, mark in marks.items():
            self.write(cell, mark)
        title = "Afloat" if board.afloat_is_exact else "Afloat, at most"
        self.afloat["text"] = f"{title}: {' '.join(map(str, board.afloat)) or 'none'}"

    def box(self, first: Cell, last: Cell, inset: int, colour: str) -> None:
        top, left = ((index + 1) * SIDE + inset for index in first)
        bottom, right = ((index + 2) * SIDE - inset for index in last)
        self.canvas.create_rectangle(left, top, right, bottom, fill=colour, outline="white")

    def write(self, cell: Cell, text: str) -> None:
        self.canvas.create_text((cell[1] + 1.5) * SIDE, (cell[0] + 1.5) * SIDE, text=text)


class Desktop(tk.Tk):
    """`person` is the engine that keeps the person's side of the game, and `opponent` the one that plays."""

    def __init__(self, person: Engine, opponent: Engine) -> None:
        super().__init__()
        self.title("Dreadfish")
        # Tk would only print a failure, to a terminal that nobody is looking at.
        self.report_callback_exception = lambda _kind, error, _trace: messagebox.showerror("Dreadfish", str(error))
        self.person = person
        self.opponent = opponent
        self.presets = person.presets()
        self.timer: str | None = None

        bar = ttk.Frame(self, padding=8)
        bar.pack(fill="x")
        self.preset = ttk.Combobox(bar, values=list(self.presets), state="readonly", width=14)
        self.preset.current(0)
        self.preset.bind("<<ComboboxSelected>>", lambda _: self.new_game())
        self.new_button = ttk.Button(bar, text="New game", command=self.new_game)
        self.shuffle_button = ttk.Button(bar, text="Shuffle my fleet", command=self.shuffle)
        self.hint_button = ttk.Button(bar, text="Hint", command=self.hint)
        for control in [self.preset, self.new_button, self.shuffle_button, self.hint_button]:
            control.pack(side="left", padx=4)
        self.rules = ttk.Label(self)
        self.rules.pack()
        self.status = ttk.Label(self, font="TkCaptionFont", padding=6)
        self.status.pack()
        seas = ttk.Frame(self)
        seas.pack()
        self.home = Sea(seas, "Your fleet")
        self.home.pack(side="left")
        self.target = Sea(seas, "Dreadfish's fleet")
        self.target.pack(side="left")
        self.target.canvas.bind("<Button-1>", lambda click: self.aim((click.y // SIDE - 1, click.x // SIDE - 1)))
        ttk.Label(self, text=LEGEND).pack()
        self.log = tk.Listbox(self, height=6)
        self.log.pack(fill="x", padx=8, pady=8)
        self.new_game()

    def destroy(self) -> None:
        self.cancel_move()
        super().destroy()

    def cancel_move(self) -> None:
        if self.timer:
            self.after_cancel(self.timer)

    def new_game(self) -> None:
        self.cancel_move()
        for engine in [self.person, self.opponent]:
            engine.newgame(self.preset.get())
            engine.place()
        rules = self.presets[self.preset.get()]
        self.rules["text"] = ", ".join(f"{keyword} {value}" for keyword, value in rules.items())
        self.rows, self.columns = map(int, rules["size"].split("x"))
        self.to_move: Engine | None = self.person
        self.aimed: list[Cell] = []
        self.hinted: list[Cell] = []
        self.log.delete(0, "end")
        self.draw()

    def shuffle(self) -> None:
        self.person.send("place clear")
        self.person.place()
        self.draw()

    def hint(self) -> None:
        self.hinted = self.person.go().cells
        self.draw()

    def aim(self, cell: Cell) -> None:
        """Add a cell to the volley or take it out again. A full volley is fired."""
        on_board = cell[0] in range(self.rows) and cell[1] in range(self.columns)
        if self.to_move is not self.person or not on_board:
            return
        state = self.person.state()
        if cell in self.aimed:
            self.aimed.remove(cell)
        elif not any(cell in volley.cells for volley in state.opponent.shots):
            self.aimed.append(cell)
        if len(self.aimed) == state.call:
            self.move(self.person, self.opponent, self.aimed)
        else:
            self.draw()

    def opponent_moves(self) -> None:
        self.move(self.opponent, self.person, self.opponent.go().cells)

    def move(self, shooter: Engine, defender: Engine, cells: list[Cell]) -> None:
        answers = defender.fire(*cells)
        shooter.result_of_volley(cells, answers)
        state = shooter.state()
        who = "You" if shooter is self.person else "Dreadfish"
        found = "found, in some order," if set(cells) & set(state.opponent.doubt) else "found"
        self.log.insert(0, f"{who}: {', '.join(map(cell_name, cells))} {found} {', '.join(map(spoken, answers))}")
        # Each engine calls itself `engine`. Once a fleet has sunk, it is nobody's turn.
        self.to_move = {"engine": shooter, "opponent": defender, None: None}[state.turn]
        self.aimed = []
        self.hinted = []
        if self.to_move is self.opponent:
            self.timer = self.after(PAUSE_MS, self.opponent_moves)
        self.draw()

    def draw(self) -> None:
        state = self.person.state()
        colours = dict.fromkeys(self.hinted, HINT) | dict.fromkeys(self.aimed, AIM)
        shown = self.opponent.fleet() if state.winner else state.opponent.sunk
        self.home.draw(self.rows, self.columns, state.engine, self.person.fleet(), {})
        self.target.draw(self.rows, self.columns, state.opponent, shown, colours)
        self.shuffle_button["state"] = "normal" if state.turn == "either" else "disabled"
        self.hint_button["state"] = "normal" if self.to_move is self.person else "disabled"
        if state.winner:
            self.status["text"] = "Game over: you win!" if state.winner == "engine" else "Game over: Dreadfish wins."
        elif self.to_move is self.opponent:
            self.status["text"] = "Dreadfish's turn"
        else:
            self.status["text"] = f"Your turn: aim at {state.call - len(self.aimed)} of the cells on the right"


def spoken(answer: str) -> str:
    """Give a wreck's place as the board is labelled: `sunk 3 at E5 h`."""
    what, _, place = answer.partition(" at ")
    if not place:
        return answer
    row, column, direction = place.split()
    return f"{what} at {cell_name((int(row), int(column)))} {direction}"


def main() -> None:
    path = sys.argv[1] if len(sys.argv) > 1 else None
    try:
        with Engine(path) as person, Engine(path) as opponent:
            Desktop(person, opponent).mainloop()
    except (EngineError, tk.TclError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
