PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE bots (
    name TEXT PRIMARY KEY,
    -- NULL once it is revoked.
    token_hash TEXT UNIQUE
, is_hidden INTEGER NOT NULL DEFAULT 0, version INTEGER NOT NULL DEFAULT 1);
INSERT INTO "bots" VALUES('Ada','b33847bdc657fe9fa0db2ade2f94b86c9a51cab4a755ce2d665c25db39c62cd2',0,1);
INSERT INTO "bots" VALUES('Bo','ae0e45bec87190072d127e5fb8b05d3425354d8aa5589aa2e656c72720c35913',0,2);
INSERT INTO "bots" VALUES('Cy','a35a0cb79c69c3e842ec2dabb8cc2a0151e23039cb12e4158e874f6cc772e1ce',1,1);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    -- NULL for a line that enters an engine.
    game INTEGER UNIQUE,
    line TEXT NOT NULL
, season INTEGER NOT NULL DEFAULT 1);
INSERT INTO "entries" VALUES(1,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 1","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 1","cmd":null,"args":[],"dir":null,"options":[["Level","1"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(2,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 2","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 2","cmd":null,"args":[],"dir":null,"options":[["Level","2"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(3,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 3","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 3","cmd":null,"args":[],"dir":null,"options":[["Level","3"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(4,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 4","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 4","cmd":null,"args":[],"dir":null,"options":[["Level","4"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(5,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 5","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(6,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 6","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 6","cmd":null,"args":[],"dir":null,"options":[["Level","6"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(7,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 7","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 7","cmd":null,"args":[],"dir":null,"options":[["Level","7"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(8,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 8","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 8","cmd":null,"args":[],"dir":null,"options":[["Level","8"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(9,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 9","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 9","cmd":null,"args":[],"dir":null,"options":[["Level","9"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(10,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Ada","withdrawn":null,"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(11,1,'{"version":4,"game":1,"round":1,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ada","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["0 0 h 3, 1 0 h 2","3 1 h 3, 0 1 v 2"],"first":0,"winner":0,"forfeit":null,"moves":[[0,0,1,"hit"],[1,2,1,"miss"],[0,0,2,"miss"],[1,1,2,"miss"],[0,0,0,"miss"],[1,0,1,"hit"],[0,1,1,"sunk 2"],[1,0,0,"hit"],[0,2,3,"miss"],[1,0,2,"sunk 3"],[0,3,2,"hit"],[1,2,3,"miss"],[0,3,1,"hit"],[1,3,2,"miss"],[0,3,0,"miss"],[1,1,3,"miss"],[0,3,3,"sunk 3"]],"playout":[[1,2,0,"miss"],[1,3,0,"miss"],[1,1,1,"hit"],[1,1,0,"sunk 2"]],"micros":[2696,251],"placing_micros":[305,33],"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(12,2,'{"version":4,"game":2,"round":2,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ada","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 0 h 3, 2 0 v 2","2 1 h 3, 0 0 v 2"],"first":1,"winner":1,"forfeit":null,"moves":[[1,2,2,"miss"],[0,1,3,"miss"],[1,0,0,"miss"],[0,1,1,"miss"],[1,2,0,"hit"],[0,2,2,"hit"],[1,3,0,"sunk 2"],[0,3,2,"miss"],[1,1,1,"hit"],[0,2,1,"hit"],[1,1,2,"hit"],[0,2,0,"miss"],[1,1,3,"miss"],[0,0,2,"miss"],[1,1,0,"sunk 3"]],"playout":[[0,2,3,"sunk 3"],[0,0,0,"hit"],[0,0,1,"miss"],[0,1,0,"sunk 2"]],"micros":[3766,170],"placing_micros":[7306,31],"setup":{"engines":[{"name":"Ada","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',1);
INSERT INTO "entries" VALUES(13,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 1","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 1","cmd":null,"args":[],"dir":null,"options":[["Level","1"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(14,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 2","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 2","cmd":null,"args":[],"dir":null,"options":[["Level","2"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(15,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 3","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 3","cmd":null,"args":[],"dir":null,"options":[["Level","3"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(16,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 4","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 4","cmd":null,"args":[],"dir":null,"options":[["Level","4"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(17,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 5","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(18,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 6","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 6","cmd":null,"args":[],"dir":null,"options":[["Level","6"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(19,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 7","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 7","cmd":null,"args":[],"dir":null,"options":[["Level","7"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(20,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 8","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 8","cmd":null,"args":[],"dir":null,"options":[["Level","8"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(21,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 9","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 9","cmd":null,"args":[],"dir":null,"options":[["Level","9"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(22,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Cy","withdrawn":null,"setup":{"engines":[{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(23,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Bo","withdrawn":null,"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(24,3,'{"version":4,"game":3,"round":1,"time":1798745348,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Cy","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 1 h 3, 2 2 h 2","3 0 h 3, 1 1 v 2"],"first":0,"winner":1,"forfeit":null,"moves":[[0,0,0,"miss"],[1,2,1,"miss"],[0,3,3,"miss"],[1,0,0,"miss"],[0,2,0,"miss"],[1,1,1,"hit"],[0,2,2,"miss"],[1,1,2,"hit"],[0,0,2,"miss"],[1,1,3,"sunk 3"],[0,1,3,"miss"],[1,3,2,"miss"],[0,3,1,"hit"],[1,2,2,"hit"],[0,3,0,"hit"],[1,2,3,"sunk 2"]],"playout":[[0,3,2,"sunk 3"],[0,1,1,"hit"],[0,0,1,"miss"],[0,1,2,"miss"],[0,2,1,"sunk 2"]],"micros":[2856,301],"placing_micros":[277,33],"setup":{"engines":[{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(25,4,'{"version":4,"game":4,"round":1,"time":1798745349,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Bo","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 0 h 3, 2 1 v 2","2 1 h 3, 1 2 h 2"],"first":0,"winner":1,"forfeit":null,"moves":[[0,1,1,"miss"],[1,1,1,"hit"],[0,2,1,"hit"],[1,2,1,"hit"],[0,2,2,"hit"],[1,0,1,"miss"],[0,3,2,"miss"],[1,3,1,"sunk 2"],[0,3,1,"miss"],[1,1,2,"hit"],[0,1,2,"hit"],[1,1,0,"sunk 3"]],"playout":[[0,2,3,"sunk 3"],[0,0,2,"miss"],[0,1,3,"sunk 2"]],"micros":[2293,249],"placing_micros":[255,28],"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(26,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 1","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 1","cmd":null,"args":[],"dir":null,"options":[["Level","1"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 1":-482}}}',2);
INSERT INTO "entries" VALUES(27,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 2","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 2","cmd":null,"args":[],"dir":null,"options":[["Level","2"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 2":-85}}}',2);
INSERT INTO "entries" VALUES(28,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 3","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 3","cmd":null,"args":[],"dir":null,"options":[["Level","3"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 3":-38}}}',2);
INSERT INTO "entries" VALUES(29,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 4","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 4","cmd":null,"args":[],"dir":null,"options":[["Level","4"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 4":-36}}}',2);
INSERT INTO "entries" VALUES(30,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 5","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 5":0}}}',2);
INSERT INTO "entries" VALUES(31,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 6","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 6","cmd":null,"args":[],"dir":null,"options":[["Level","6"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 6":9}}}',2);
INSERT INTO "entries" VALUES(32,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 7","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 7","cmd":null,"args":[],"dir":null,"options":[["Level","7"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 7":21}}}',2);
INSERT INTO "entries" VALUES(33,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 8","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 8","cmd":null,"args":[],"dir":null,"options":[["Level","8"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 8":28}}}',2);
INSERT INTO "entries" VALUES(34,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Dreadfish 9","withdrawn":null,"setup":{"engines":[{"name":"Dreadfish 9","cmd":null,"args":[],"dir":null,"options":[["Level","9"]]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 9":90}}}',2);
INSERT INTO "entries" VALUES(35,5,'{"version":4,"game":5,"round":2,"time":1798745353,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Cy","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 0 h 3, 2 0 v 2","1 1 v 3, 0 0 v 2"],"first":1,"winner":0,"forfeit":null,"moves":[[1,2,2,"miss"],[0,1,1,"hit"],[1,0,0,"miss"],[0,0,1,"miss"],[1,1,1,"hit"],[0,1,2,"miss"],[1,0,1,"miss"],[0,1,0,"hit"],[1,1,2,"hit"],[0,2,1,"hit"],[1,1,3,"miss"],[0,3,1,"sunk 3"],[1,1,0,"sunk 3"],[0,0,0,"sunk 2"]],"playout":[[1,3,1,"miss"],[1,2,0,"hit"],[1,2,1,"miss"],[1,3,0,"sunk 2"]],"micros":[1581,286],"placing_micros":[277,59],"setup":{"engines":[{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 5":0}}}',2);
INSERT INTO "entries" VALUES(36,6,'{"version":4,"game":6,"round":2,"time":1798745354,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Bo","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["1 3 v 3, 0 1 v 2","1 0 v 3, 0 1 v 2"],"first":1,"winner":0,"forfeit":null,"moves":[[1,1,1,"hit"],[0,3,0,"hit"],[1,2,1,"miss"],[0,3,1,"miss"],[1,1,2,"miss"],[0,2,0,"hit"],[1,1,0,"miss"],[0,2,1,"miss"],[1,0,1,"sunk 2"],[0,1,0,"sunk 3"],[1,0,2,"miss"],[0,1,1,"hit"],[1,3,1,"miss"],[0,1,2,"miss"],[1,2,2,"miss"],[0,0,1,"sunk 2"]],"playout":[[1,2,0,"miss"],[1,2,3,"hit"],[1,1,3,"hit"],[1,3,3,"sunk 3"]],"micros":[1851,322],"placing_micros":[293,60],"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 5":0}}}',2);
INSERT INTO "entries" VALUES(37,NULL,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Bo (v2)","withdrawn":null,"setup":{"engines":[{"name":"Bo (v2)","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true}}',2);
INSERT INTO "entries" VALUES(38,7,'{"version":4,"game":7,"round":1,"time":1798745358,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Bo (v2)","Dreadfish 5"],"players":[{"kind":"program"},{"kind":"dreadfish","level":5}],"fleets":["0 1 h 3, 3 2 h 2","1 0 h 3, 2 0 h 2"],"first":0,"winner":0,"forfeit":null,"moves":[[0,3,1,"miss"],[1,1,3,"miss"],[0,1,2,"hit"],[1,1,1,"miss"],[0,0,2,"miss"],[1,2,0,"miss"],[0,1,1,"hit"],[1,2,2,"miss"],[0,1,0,"sunk 3"],[1,0,2,"hit"],[0,3,3,"miss"],[1,0,1,"hit"],[0,0,0,"miss"],[1,0,3,"sunk 3"],[0,2,2,"miss"],[1,3,1,"miss"],[0,2,0,"hit"],[1,0,0,"miss"],[0,2,1,"sunk 2"]],"playout":[[1,3,3,"hit"],[1,3,2,"sunk 2"]],"micros":[2559,367],"placing_micros":[303,39],"setup":{"engines":[{"name":"Bo (v2)","cmd":"","args":[],"dir":null,"options":[]},{"name":"Dreadfish 5","cmd":null,"args":[],"dir":null,"options":[["Level","5"]]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":10,"sprt":null,"ladder":true,"ratings":{"Dreadfish 5":0}}}',2);
CREATE TABLE final_entries (
    id INTEGER PRIMARY KEY,
    final INTEGER NOT NULL REFERENCES finals,
    line TEXT NOT NULL
);
INSERT INTO "final_entries" VALUES(1,1,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Bo","withdrawn":null,"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":2,"sprt":null}}');
INSERT INTO "final_entries" VALUES(2,1,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","entrant":"Cy","withdrawn":null,"setup":{"engines":[{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]}],"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":2,"sprt":null}}');
INSERT INTO "final_entries" VALUES(3,1,'{"version":4,"game":1,"round":1,"time":1798745355,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Bo","Cy"],"players":[{"kind":"program"},{"kind":"program"}],"fleets":["3 1 h 3, 1 1 h 2","0 3 v 3, 0 1 v 2"],"first":0,"winner":1,"forfeit":null,"moves":[[0,2,3,"hit"],[1,2,2,"miss"],[0,1,3,"hit"],[1,3,3,"hit"],[0,0,3,"sunk 3"],[1,2,3,"miss"],[0,0,0,"miss"],[1,3,2,"hit"],[0,3,3,"miss"],[1,3,1,"sunk 3"],[0,0,2,"miss"],[1,0,2,"miss"],[0,2,2,"miss"],[1,1,3,"miss"],[0,3,0,"miss"],[1,1,1,"hit"],[0,0,1,"hit"],[1,1,2,"sunk 2"]],"playout":[[0,1,1,"sunk 2"]],"micros":[2180,2277],"placing_micros":[280,252],"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]},{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":2,"sprt":null}}');
INSERT INTO "final_entries" VALUES(4,1,'{"version":4,"game":2,"round":2,"time":1798745355,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Bo","Cy"],"players":[{"kind":"program"},{"kind":"program"}],"fleets":["0 0 v 3, 1 3 v 2","0 2 v 3, 3 2 h 2"],"first":1,"winner":0,"forfeit":null,"moves":[[1,0,2,"miss"],[0,2,0,"miss"],[1,3,3,"miss"],[0,3,2,"hit"],[1,2,0,"hit"],[0,2,2,"hit"],[1,2,1,"miss"],[0,2,3,"miss"],[1,3,0,"miss"],[0,3,1,"miss"],[1,1,0,"hit"],[0,3,3,"sunk 2"],[1,0,0,"sunk 3"],[0,1,2,"hit"],[1,2,2,"miss"],[0,2,1,"miss"],[1,1,1,"miss"],[0,1,1,"miss"],[1,3,1,"miss"],[0,0,2,"sunk 3"]],"playout":[[1,1,3,"hit"],[1,2,3,"sunk 2"]],"micros":[6008,2672],"placing_micros":[215,241],"setup":{"engines":[{"name":"Bo","cmd":"","args":[],"dir":null,"options":[]},{"name":"Cy","cmd":"","args":[],"dir":null,"options":[]}],"roster":{"places":[0,1],"size":2},"seed":null,"fleets":"own","repeat":"forfeit","movetime":null,"tournament":"round-robin","learn":false,"series":2,"sprt":null}}');
CREATE TABLE finals (
    number INTEGER PRIMARY KEY,
    title TEXT NOT NULL,
    -- The games of each two entrants.
    games INTEGER NOT NULL,
    -- As JSON, the name under which each entrant's version is on the ladder.
    versions TEXT NOT NULL DEFAULT '{}',
    -- Both are NULL until the final is over.
    page TEXT,
    csv TEXT
);
INSERT INTO "finals" VALUES(1,'Spring',2,'{"Bo":"Bo","Cy":"Cy"}','<h1>Spring</h1>','"rules","rank","name","games","wins","elo","elo_low","elo_high","shots","shots_error","accuracy","ms_per_move","forfeits","withdrawn","wins against Bo","wins against Cy","ms_per_fleet"
"size 4x4 fleet 3,2 touch any again no",1,"Bo",2,1,0.0,-392.5,392.5,10.000,0.000,0.5000,0.409,0,"","",1,0.247
"size 4x4 fleet 3,2 touch any again no",2,"Cy",2,1,0.0,-392.5,392.5,10.500,1.500,0.4762,0.236,0,"",1,"",0.246
');
CREATE TABLE finished_games (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (room, number)
);
INSERT INTO "finished_games" VALUES('f67dd70d6f75d6815c6856d948d289e8',1,'{"version":4,"game":null,"rules":"size 4x4 fleet 3,2 touch any again no","names":["Ann","Bo"],"players":[{"kind":"person"},{"kind":"person"}],"fleets":["3 0 h 3, 0 3 v 2","1 1 v 3, 2 3 v 2"],"first":0,"winner":1,"forfeit":{"by":0,"kind":"resignation","reason":"Ann resigned"},"moves":[[0,1,1,"hit"]],"playout":[],"micros":[0,0],"setup":null}');
CREATE TABLE ladder (
    season INTEGER NOT NULL,
    -- No number is given twice, even if its game has been removed.
    last_game INTEGER NOT NULL,
    -- It goes up when the host changes what has been stored, so that a running arena reads it again.
    generation INTEGER NOT NULL
);
INSERT INTO "ladder" VALUES(2,7,2);
CREATE TABLE players (
    bot TEXT NOT NULL,
    version INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (bot, entry)
) WITHOUT ROWID;
INSERT INTO "players" VALUES('Ada',1,10);
INSERT INTO "players" VALUES('Ada',1,11);
INSERT INTO "players" VALUES('Ada',1,12);
INSERT INTO "players" VALUES('Bo',1,23);
INSERT INTO "players" VALUES('Bo',1,25);
INSERT INTO "players" VALUES('Bo',1,36);
INSERT INTO "players" VALUES('Bo',2,37);
INSERT INTO "players" VALUES('Bo',2,38);
INSERT INTO "players" VALUES('Cy',1,22);
INSERT INTO "players" VALUES('Cy',1,24);
INSERT INTO "players" VALUES('Cy',1,35);
INSERT INTO "players" VALUES('Dreadfish 1',1,1);
INSERT INTO "players" VALUES('Dreadfish 1',1,13);
INSERT INTO "players" VALUES('Dreadfish 1',1,26);
INSERT INTO "players" VALUES('Dreadfish 2',1,2);
INSERT INTO "players" VALUES('Dreadfish 2',1,14);
INSERT INTO "players" VALUES('Dreadfish 2',1,27);
INSERT INTO "players" VALUES('Dreadfish 3',1,3);
INSERT INTO "players" VALUES('Dreadfish 3',1,15);
INSERT INTO "players" VALUES('Dreadfish 3',1,28);
INSERT INTO "players" VALUES('Dreadfish 4',1,4);
INSERT INTO "players" VALUES('Dreadfish 4',1,16);
INSERT INTO "players" VALUES('Dreadfish 4',1,29);
INSERT INTO "players" VALUES('Dreadfish 5',1,5);
INSERT INTO "players" VALUES('Dreadfish 5',1,11);
INSERT INTO "players" VALUES('Dreadfish 5',1,12);
INSERT INTO "players" VALUES('Dreadfish 5',1,17);
INSERT INTO "players" VALUES('Dreadfish 5',1,24);
INSERT INTO "players" VALUES('Dreadfish 5',1,25);
INSERT INTO "players" VALUES('Dreadfish 5',1,30);
INSERT INTO "players" VALUES('Dreadfish 5',1,35);
INSERT INTO "players" VALUES('Dreadfish 5',1,36);
INSERT INTO "players" VALUES('Dreadfish 5',1,38);
INSERT INTO "players" VALUES('Dreadfish 6',1,6);
INSERT INTO "players" VALUES('Dreadfish 6',1,18);
INSERT INTO "players" VALUES('Dreadfish 6',1,31);
INSERT INTO "players" VALUES('Dreadfish 7',1,7);
INSERT INTO "players" VALUES('Dreadfish 7',1,19);
INSERT INTO "players" VALUES('Dreadfish 7',1,32);
INSERT INTO "players" VALUES('Dreadfish 8',1,8);
INSERT INTO "players" VALUES('Dreadfish 8',1,20);
INSERT INTO "players" VALUES('Dreadfish 8',1,33);
INSERT INTO "players" VALUES('Dreadfish 9',1,9);
INSERT INTO "players" VALUES('Dreadfish 9',1,21);
INSERT INTO "players" VALUES('Dreadfish 9',1,34);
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
CREATE TABLE versions (
    bot TEXT NOT NULL REFERENCES bots ON UPDATE CASCADE ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- What the version says in `info name`.
    fingerprint TEXT NOT NULL,
    PRIMARY KEY (bot, fingerprint)
) WITHOUT ROWID;
INSERT INTO "versions" VALUES('Ada',1,'');
INSERT INTO "versions" VALUES('Bo',1,'5d274a94f0e30b7c');
INSERT INTO "versions" VALUES('Bo',2,'c265f4be65634817');
INSERT INTO "versions" VALUES('Cy',1,'d4bd8d7e16d065b3');
CREATE INDEX room_use_by_day ON room_use (day);
CREATE INDEX room_keys_by_room ON room_keys (room);
CREATE INDEX entries_by_season ON entries (season, id);
CREATE INDEX players_by_entry ON players (entry);
CREATE VIEW shown_entries AS
SELECT * FROM entries WHERE NOT EXISTS (
    SELECT 1 FROM players JOIN bots ON name = bot WHERE entry = id AND is_hidden
);
CREATE INDEX final_entries_by_final ON final_entries (final, id);
COMMIT;
PRAGMA user_version = 2;
