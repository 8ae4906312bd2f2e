PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE bots (
    name TEXT PRIMARY KEY,
    -- NULL once it is revoked.
    token_hash TEXT UNIQUE
);
INSERT INTO "bots" VALUES('Ada','b33847bdc657fe9fa0db2ade2f94b86c9a51cab4a755ce2d665c25db39c62cd2');
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    -- NULL for a line that enters an engine.
    game INTEGER UNIQUE,
    line TEXT NOT NULL
);
INSERT INTO "entries" VALUES(1,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 1","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 1","cmd":null,"args":[],"dir":null,"options":[["Level","1"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(2,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 2","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 2","cmd":null,"args":[],"dir":null,"options":[["Level","2"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(3,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 3","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 3","cmd":null,"args":[],"dir":null,"options":[["Level","3"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(4,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 4","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 4","cmd":null,"args":[],"dir":null,"options":[["Level","4"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(5,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 5","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(6,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 6","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 6","cmd":null,"args":[],"dir":null,"options":[["Level","6"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(7,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 7","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 7","cmd":null,"args":[],"dir":null,"options":[["Level","7"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(8,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 8","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 8","cmd":null,"args":[],"dir":null,"options":[["Level","8"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(9,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 9","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 9","cmd":null,"args":[],"dir":null,"options":[["Level","9"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(10,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Ada","withdrawn":null,"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(11,1,'{"version":4,"game":1,"round":1,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ada","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["0 0 h 3, 1 0 h 2","3 1 h 3, 0 1 v 2"],"first":0,"winner":0,"forfeit":null,"moves":[[0,0,1,"hit"],[1,2,1,"miss"],[0,0,2,"miss"],[1,1,2,"miss"],[0,0,0,"miss"],[1,0,1,"hit"],[0,1,1,"sunk 2"],[1,0,0,"hit"],[0,2,3,"miss"],[1,0,2,"sunk 3"],[0,3,2,"hit"],[1,2,3,"miss"],[0,3,1,"hit"],[1,3,2,"miss"],[0,3,0,"miss"],[1,1,3,"miss"],[0,3,3,"sunk 3"]],"playout":[[1,2,0,"miss"],[1,3,0,"miss"],[1,1,1,"hit"],[1,1,0,"sunk 2"]],"micros":[2696,251],"placing_micros":[305,33],"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
INSERT INTO "entries" VALUES(12,2,'{"version":4,"game":2,"round":2,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ada","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 0 h 3, 2 0 v 2","2 1 h 3, 0 0 v 2"],"first":1,"winner":1,"forfeit":null,"moves":[[1,2,2,"miss"],[0,1,3,"miss"],[1,0,0,"miss"],[0,1,1,"miss"],[1,2,0,"hit"],[0,2,2,"hit"],[1,3,0,"sunk 2"],[0,3,2,"miss"],[1,1,1,"hit"],[0,2,1,"hit"],[1,1,2,"hit"],[0,2,0,"miss"],[1,1,3,"miss"],[0,0,2,"miss"],[1,1,0,"sunk 3"]],"playout":[[0,2,3,"sunk 3"],[0,0,0,"hit"],[0,0,1,"miss"],[0,1,0,"sunk 2"]],"micros":[3766,170],"placing_micros":[7306,31],"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}');
CREATE TABLE finished_games (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
INSERT INTO "finished_games" VALUES('f67dd70d6f75d6815c6856d948d289e8',1,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ann","Bo"],"players":[{"kind":"person"},{"kind":"person"}],"fleets":["3 0 h 3, 0 3 v 2","1 1 v 3, 2 3 v 2"],"first":0,"winner":1,"forfeit":{"by":0,"kind":"resignation","reason":"Ann resigned"},"moves":[[0,1,1,"hit"]],"playout":[],"micros":[0,0],"setup":null}');
CREATE TABLE ladder_players (
    name TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (name, game)
) WITHOUT ROWID;
INSERT INTO "ladder_players" VALUES('Ada',1);
INSERT INTO "ladder_players" VALUES('Ada',2);
INSERT INTO "ladder_players" VALUES('Dreadfish 5',1);
INSERT INTO "ladder_players" VALUES('Dreadfish 5',2);
CREATE TABLE room_keys (
    hash TEXT PRIMARY KEY,
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    -- NULL for an invitation.
    side INTEGER
) WITHOUT ROWID;
INSERT INTO "room_keys" VALUES('1cbc2d899b506b13d89955005e6a99df0b8ab97d2ca8403a48880894712e1ce5','f67dd70d6f75d6815c6856d948d289e8',NULL);
INSERT INTO "room_keys" VALUES('2e66519e513150cc224feec66b394b8ac5f84585fb1c1ca9f31d8677e1235674','f67dd70d6f75d6815c6856d948d289e8',0);
INSERT INTO "room_keys" VALUES('3eb1bd439947eb762998e566ccc2e099c791118b2f40579cc4f7da2b5061b7f9','f67dd70d6f75d6815c6856d948d289e8',1);
CREATE TABLE room_use (
    room TEXT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    -- That of its last change, from 1970.
    day INTEGER NOT NULL,
    games INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO "room_use" VALUES('f67dd70d6f75d6815c6856d948d289e8',20818,2);
CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    state TEXT NOT NULL
);
INSERT INTO "rooms" VALUES('f67dd70d6f75d6815c6856d948d289e8','{"revision":5,"rules":"size 4x4 fleet 3,2 touch any again no","seats":[{"person":"Ann"},{"person":"Bo"}],"games":2,"earlier_wins":[0,1],"latest":"{\"version\":4,\"game\":null,\"rules\":\"size 4x4 fleet 3,2 touch any again no\",\"names\":[\"Ann\",\"Bo\"],\"players\":[{\"kind\":\"person\"},{\"kind\":\"person\"}],\"fleets\":[\"3 0 h 3, 0 3 v 2\",\"1 1 v 3, 2 3 v 2\"],\"first\":1,\"winner\":null,\"forfeit\":null,\"moves\":[],\"playout\":[],\"micros\":[0,0],\"setup\":null}","next_fleets":[null,null],"plan":{"moves":[],"failure":null},"seed":10564531008120627574}');
CREATE INDEX room_use_by_day ON room_use (day);
CREATE INDEX room_keys_by_room ON room_keys (room);
COMMIT;
PRAGMA user_version = 1;
