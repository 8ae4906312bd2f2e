// A whole Battleship bot: the six commands that the referee needs. See protocol.md.
//
// mkdir -p target && cc -std=c11 -o target/starter_bot docs/starter_bot.c
// dreadfish check --engine cmd=target/starter_bot

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_SIDE = 26, MAX_CELLS = MAX_SIDE * MAX_SIDE, MAX_SHIPS = 50, MAX_LINE = 1024 };

typedef struct {
    int row, column;
} Cell;

typedef struct {
    Cell start;
    bool down;
    int length;
} Ship;

typedef struct {
    int rows, columns;
    int closed_count; // How many of NEIGHBOURS no other ship may lie on.
    int ship_count;
    Ship ships[MAX_SHIPS];
    bool placed;
    bool shot[MAX_SIDE][MAX_SIDE];
    int lead_count;
    Cell leads[4 * MAX_CELLS]; // Enough, as each cell is learnt once.
} Game;

// The four sides come before the four corners.
static const Cell NEIGHBOURS[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
static const Game CLASSIC = {
    .rows = 10,
    .columns = 10,
    .ship_count = 5,
    .ships = {{.length = 5}, {.length = 4}, {.length = 3}, {.length = 3}, {.length = 2}},
};

static bool is(const char *word, const char *expected) { return strcmp(word, expected) == 0; }

// The next word of the line that strtok was given, or "" at its end.
static char *next_word(void) {
    char *word = strtok(NULL, " ");
    return word ? word : "";
}

// Reads a number that ends at `end`, and steps over both. -1 if there is none, or it is too large for any board.
static int read_number(char **text, char end) {
    char *rest;
    long number = strtol(*text, &rest, 10);
    if (rest == *text || *rest != end || number < 0 || number > MAX_SIDE) return -1;
    *text = end ? rest + 1 : rest;
    return (int)number;
}

static bool read_fleet(Game *game, char *text) {
    for (game->ship_count = 0; *text; game->ship_count++) {
        int length = read_number(&text, strchr(text, ',') ? ',' : '\0');
        if (length < 1 || game->ship_count == MAX_SHIPS) return false;
        game->ships[game->ship_count].length = length;
    }
    return true;
}

static bool read_rule(Game *game, const char *keyword, char *value) {
    if (is(keyword, "size")) {
        game->rows = read_number(&value, 'x');
        game->columns = read_number(&value, '\0');
        return game->rows > 0 && game->columns > 0;
    }
    if (is(keyword, "touch")) {
        game->closed_count = is(value, "none") ? 8 : is(value, "corners") ? 4 : 0;
        return game->closed_count > 0 || is(value, "any");
    }
    if (is(keyword, "fleet")) return read_fleet(game, value);
    return is(keyword, "again") || is(keyword, "salvo"); // The referee keeps the turns.
}

static bool on_board(const Game *game, Cell cell) {
    return cell.row >= 0 && cell.row < game->rows && cell.column >= 0 && cell.column < game->columns;
}

static bool is_unshot(const Game *game, Cell cell) {
    return on_board(game, cell) && !game->shot[cell.row][cell.column];
}

static Cell nth_cell(const Game *game, int index) { return (Cell){index / game->columns, index % game->columns}; }

static Cell neighbour(Cell cell, int which) {
    return (Cell){cell.row + NEIGHBOURS[which].row, cell.column + NEIGHBOURS[which].column};
}

static Cell deck(Ship ship, int step) {
    return (Cell){ship.start.row + (ship.down ? step : 0), ship.start.column + (ship.down ? 0 : step)};
}

static bool fits(const Game *game, bool taken[][MAX_SIDE], Ship ship) {
    for (int step = 0; step < ship.length; step++) {
        Cell cell = deck(ship, step);
        if (!on_board(game, cell) || taken[cell.row][cell.column]) return false;
    }
    return true;
}

static void take(const Game *game, bool taken[][MAX_SIDE], Ship ship) {
    for (int step = 0; step < ship.length; step++) {
        Cell cell = deck(ship, step);
        taken[cell.row][cell.column] = true;
        for (int which = 0; which < game->closed_count; which++) {
            Cell closed = neighbour(cell, which);
            if (on_board(game, closed)) taken[closed.row][closed.column] = true;
        }
    }
}

// Lays the ships one by one. False at a dead end.
static bool try_to_place(Game *game) {
    bool taken[MAX_SIDE][MAX_SIDE] = {{false}};
    for (int i = 0; i < game->ship_count; i++) {
        Ship options[2 * MAX_CELLS];
        int count = 0;
        for (int index = 0; index < game->rows * game->columns; index++) {
            for (int down = 0; down <= 1; down++) {
                Ship ship = {nth_cell(game, index), down, game->ships[i].length};
                if (fits(game, taken, ship)) options[count++] = ship;
            }
        }
        if (count == 0) return false;
        game->ships[i] = options[rand() % count];
        take(game, taken, game->ships[i]);
    }
    return true;
}

// Shoots next to a hit, or else at random. False if no cell is left. Start improving the bot here.
static bool choose(const Game *game, Cell *shot) {
    for (int i = game->lead_count - 1; i >= 0; i--) {
        *shot = game->leads[i];
        if (is_unshot(game, *shot)) return true;
    }
    Cell options[MAX_CELLS];
    int count = 0;
    for (int index = 0; index < game->rows * game->columns; index++) {
        if (is_unshot(game, nth_cell(game, index))) options[count++] = nth_cell(game, index);
    }
    if (count == 0) return false;
    *shot = options[rand() % count];
    return true;
}

static void learn(Game *game, Cell cell, const char *answer) {
    game->shot[cell.row][cell.column] = true;
    if (!is(answer, "hit")) return;
    for (int side = 0; side < 4; side++) game->leads[game->lead_count++] = neighbour(cell, side);
}

static void on_newgame(Game *game) {
    Game fresh = CLASSIC;
    for (char *keyword = next_word(); *keyword; keyword = next_word()) {
        char *value = next_word();
        if (!*value || !read_rule(&fresh, keyword, value)) {
            puts("error unsupported I know size, straight fleets, touch, again and salvo, spelled out");
            return;
        }
    }
    *game = fresh;
    puts("ok");
}

static void on_place(Game *game) {
    for (int attempt = 0; attempt < 1000 && !game->placed; attempt++) game->placed = try_to_place(game);
    puts(game->placed ? "ok" : "error limit found no room for the fleet");
}

static void on_fleet(const Game *game) {
    printf("fleet");
    for (int i = 0; game->placed && i < game->ship_count; i++) {
        Ship ship = game->ships[i];
        printf("%s %d %d %c %d", i ? "," : "", ship.start.row, ship.start.column, ship.down ? 'v' : 'h', ship.length);
    }
    puts("");
}

static void on_go(const Game *game) {
    Cell shot;
    if (choose(game, &shot)) printf("bestshot %d %d\n", shot.row, shot.column);
    else puts("error state every cell has been shot at");
}

static void on_result(Game *game) {
    char *row = next_word();
    char *column = next_word();
    char *answer = next_word();
    Cell cell = {read_number(&row, '\0'), read_number(&column, '\0')};
    if (!on_board(game, cell) || !*answer) {
        puts("error syntax expected a cell of the board and an answer");
    } else if (!is_unshot(game, cell)) {
        puts("error repeat that cell has been shot at");
    } else {
        learn(game, cell, answer);
        puts("ok");
    }
}

// Reads a line in lower case, with spaces for all blanks, and drops what does not fit. False at the end of input.
static bool read_line(char line[MAX_LINE], bool *too_long) {
    int length = 0;
    int letter;
    *too_long = false;
    while ((letter = getchar()) != EOF && letter != '\n') {
        if (length == MAX_LINE - 1) *too_long = true;
        else line[length++] = isspace(letter) ? ' ' : (char)tolower(letter);
    }
    line[length] = '\0';
    return letter != EOF || length > 0;
}

int main(void) {
    // With the nanoseconds, two bots that start in the same second still differ.
    struct timespec now = {0};
    timespec_get(&now, TIME_UTC);
    srand((unsigned)now.tv_sec ^ (unsigned)now.tv_nsec);

    Game game = CLASSIC;
    char line[MAX_LINE];
    bool too_long;
    while (read_line(line, &too_long)) {
        const char *command = strtok(line, " ");
        bool blank = !command && !too_long;
        bool comment = command && command[0] == '#';
        if (blank || comment) continue;
        if (!too_long && is(command, "quit")) {
            puts("bye");
            break;
        }
        if (too_long) puts("error toolong that line is longer than any that I know");
        else if (is(command, "newgame")) on_newgame(&game);
        else if (is(command, "place")) on_place(&game);
        else if (is(command, "fleet")) on_fleet(&game);
        else if (is(command, "go")) on_go(&game);
        else if (is(command, "result")) on_result(&game);
        else printf("error unknown %s\n", command);
        fflush(stdout); // Without the flush the referee would wait for ever.
    }
    return 0;
}
