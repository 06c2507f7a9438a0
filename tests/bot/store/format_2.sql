-- A database in the second format, with games of every kind. Once that is released, never edit or
-- remake it: hosts have files like this one, and every later release must open them whole.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('2');
CREATE TABLE announcements (
	server_id BIGINT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	hour INTEGER NOT NULL, 
	role_id BIGINT, 
	failures INTEGER NOT NULL, 
	crowned DATE, off BOOLEAN DEFAULT 0 NOT NULL, refused_on DATE, 
	CONSTRAINT pk_announcements PRIMARY KEY (server_id)
);
INSERT INTO "announcements" VALUES(1456074443980800015,1456074443980800018,9,NULL,0,'2026-02-01',0,NULL);
CREATE TABLE challenge_results (
	game_id TEXT NOT NULL, 
	score INTEGER NOT NULL, 
	tries INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	CONSTRAINT pk_challenge_results PRIMARY KEY (game_id), 
	CONSTRAINT fk_challenge_results_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "challenge_results" VALUES('BY8F1-76Diht',1,1,15);
INSERT INTO "challenge_results" VALUES('S8QP-4mAokO5',1,0,1);
CREATE TABLE challenges (
	id TEXT NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	maker_id BIGINT, 
	rival_id BIGINT, 
	named BOOLEAN NOT NULL, 
	closes_at DATETIME NOT NULL, 
	server_id BIGINT, 
	channel_id BIGINT, 
	rematch_of TEXT, 
	number TEXT, 
	par INTEGER, 
	message_id BIGINT, 
	redraw_at DATETIME, 
	CONSTRAINT pk_challenges PRIMARY KEY (id)
);
INSERT INTO "challenges" VALUES('qd4OwVsvH7ky','challenge-puzzle',1456074443980800019,1456074443980800020,1,'2026-03-10 12:00:01.200049',1456074443980800015,1456074443980800018,NULL,'20002865022238692882',15,1456074443980800055,'2026-03-10 12:00:01.200049');
INSERT INTO "challenges" VALUES('kFYETlJzF1ki','challenge',1456074443980800021,NULL,0,'2026-03-12 12:00:01.400055',1456074443980800015,1456074443980800018,NULL,'7502227765184194839',NULL,1456074443980800071,'2026-03-10 12:00:01.600065');
CREATE TABLE credited_openings (
	game_id TEXT NOT NULL, 
	CONSTRAINT pk_credited_openings PRIMARY KEY (game_id), 
	CONSTRAINT fk_credited_openings_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
CREATE TABLE dailies (
	day DATE NOT NULL, 
	deal TEXT NOT NULL, difficulty VARCHAR(16) DEFAULT 'easy' NOT NULL, 
	CONSTRAINT pk_dailies PRIMARY KEY (day)
);
INSERT INTO "dailies" VALUES('2026-03-09','72','easy');
INSERT INTO "dailies" VALUES('2026-03-10','72','easy');
CREATE TABLE games (
	id TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	kind VARCHAR(16) NOT NULL, 
	deal TEXT NOT NULL, 
	cards_up INTEGER NOT NULL, 
	day DATE NOT NULL, 
	started_at DATETIME NOT NULL, 
	touched_at DATETIME NOT NULL, 
	revision INTEGER NOT NULL, 
	outcome VARCHAR(16), 
	closes_at DATETIME, 
	difficulty VARCHAR(16), 
	public_channel BIGINT, 
	first BOOLEAN NOT NULL, 
	undone BOOLEAN NOT NULL, 
	unshown BOOLEAN NOT NULL, 
	history TEXT NOT NULL, tries INTEGER DEFAULT '0' NOT NULL, par INTEGER, source_id TEXT, challenge_id TEXT, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('cRcevY1IYPgv',1456074443980800019,'daily','72',104,'2026-03-09','2026-03-09 12:00:00.400013','2026-03-09 12:00:00.600019',1,'won','2026-03-10 01:00:00.000000','easy',NULL,1,0,0,',w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f d d w-8 d d w-f d w-9 d d w-3 d d d w-5 d d w-f d w-9 d d w-8 d w-6 d d d w-8 d w-1 d d w-f d d w-5 d d d d d w-7 d d d d w-6 d w-f d d d w-9 d d w-3 d d w-f w-f w-f d w-f d w-f 4-f 4-f 4-f d d d w-f d w-f 1-f 1-f 1-f 1-3 1-f 4-1 4-f 4-f 5-f 5-f 1-f 3-1 3-f 3-f 3-f 3-f 3-f 3-f 9-f 9-f 9-f 9-f 9-6 9-4 9-f 1-f 10-1 10-8 2-8 10-9 10-f d w-f 9-f 2-9 2-10 2-f 3-f 7-2 7-3 2-3 7-f 8-f 8-f 8-f 8-f 8-f 8-f 8-f 8-2 8-9 7-2 6-8 6-9 8-9 d w-f d w-1 d w-f 1-f 1-f w-1 w-8 w-f w-f 1-f w-2 5-1 5-f 1-5 w-1 w-4 w-f w-f w-8 9-f 9-f 6-f 6-f 4-f 4-f w-4 w-f w-f w-f 10-f w-10 w-10 w-5 7-5 8-7 8-6 7-6 3-7 3-f w-3 w-8 3-8 w-10 9-3 9-8 3-8 w-3 w-9 w-1 w-f 2-f 2-f 2-f 3-f 1-f 1-f w-1 7-1 w-8 w-f w-f w-1 w-f 5-f 5-f 5-f 5-f 4-1 6-2 5-2 6-3 6-9 6-f 6-f 8-f 8-f 8-f 8-f 8-f 10-f 10-f 10-f 2-f 2-f 3-f 9-f 9-f d w-f 1-f 1-f 1-f 1-f',0,NULL,NULL,NULL);
INSERT INTO "games" VALUES('i83lixm8M5P7',1456074443980800019,'puzzle','73519462801937465034',104,'2026-03-09','2026-03-09 12:00:00.800030','2026-03-09 12:00:01.000036',1,'won','2026-03-10 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL);
INSERT INTO "games" VALUES('V-4bI5Fg3dl6',1456074443980800020,'puzzle','73519462801937465034',104,'2026-03-09','2026-03-09 12:00:01.400049','2026-03-09 12:00:02.000068',3,'won','2026-03-10 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',2,17,NULL,NULL);
INSERT INTO "games" VALUES('BY8F1-76Diht',1456074443980800019,'challenge-puzzle','20002865022238692882',104,'2026-03-10','2026-03-10 12:00:00.400013','2026-03-10 12:00:00.600024',1,'won','2026-03-10 12:00:01.200049','easy',NULL,0,0,0,',9-3 9-2 9-f 5-f w-f 4-f 7-9 7-f 7-f 7-9 7-f 3-9 3-f w-f w-f 3-f w-f 5-f 8-7 8-1 8-f 3-9 8-3 8-f 4-f 1-f 1-f 1-f 1-f 1-f 6-f 5-f w-f 10-1 10-f 10-f 7-f w-f 9-f 9-f 9-f 9-f w-f 6-f w-f 10-f 4-5 4-f 4-f 2-f 2-f 2-f 5-f 2-f 1-f 3-f',1,15,NULL,'qd4OwVsvH7ky');
INSERT INTO "games" VALUES('RCLvsa85iHer',1456074443980800020,'challenge-puzzle','20002865022238692882',59,'2026-03-10','2026-03-10 12:00:00.800032','2026-03-10 12:00:01.200049',1,'gave-up','2026-03-10 12:00:01.200049','easy',NULL,0,0,0,'',0,15,NULL,'qd4OwVsvH7ky');
INSERT INTO "games" VALUES('S8QP-4mAokO5',1456074443980800021,'challenge','7502227765184194839',1,'2026-03-10','2026-03-10 12:00:01.600063','2026-03-10 12:00:01.800073',1,NULL,'2026-03-12 12:00:01.400055','easy',NULL,1,0,0,'1-f,d',0,NULL,NULL,'kFYETlJzF1ki');
INSERT INTO "games" VALUES('r6hFEGmMfCVV',1456074443980800019,'ranked','89660495985310331087',1,'2026-03-10','2026-03-10 12:00:02.000079','2026-03-10 12:00:02.800106',2,'gave-up',NULL,NULL,NULL,0,0,0,'6-f,d',0,NULL,NULL,NULL);
INSERT INTO "games" VALUES('jrzNBvykiaio',1456074443980800019,'practice','89660495985310331087',1,'2026-03-10','2026-03-10 12:00:03.000115','2026-03-10 12:00:03.000115',0,NULL,NULL,NULL,NULL,0,0,0,'6-f',0,NULL,'r6hFEGmMfCVV',NULL);
INSERT INTO "games" VALUES('09TR4cRoFD98',1456074443980800020,'lesson','2',84,'2026-03-10','2026-03-10 12:00:03.200121','2026-03-10 12:00:03.200121',0,NULL,NULL,NULL,NULL,0,0,0,'',0,NULL,NULL,NULL);
INSERT INTO "games" VALUES('Y3ka2T_yB2ry',1456074443980800020,'practice-puzzle','73519462801937465034',59,'2026-03-10','2026-03-10 12:00:03.400127','2026-03-10 12:00:03.400127',0,NULL,NULL,'hard',NULL,0,0,0,'',0,17,NULL,NULL);
INSERT INTO "games" VALUES('zPWSvhIM3ZKJ',1456074443980800019,'puzzle','73519462801937465034',60,'2026-03-10','2026-03-10 12:00:03.600136','2026-03-10 12:00:04.400161',3,NULL,'2026-03-11 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f',2,17,NULL,NULL);
CREATE TABLE members (
	server_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	seen DATE NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (server_id, player_id), 
	CONSTRAINT fk_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "members" VALUES(1456074443980800015,1456074443980800019,'Ann','2026-03-10');
INSERT INTO "members" VALUES(1456074443980800015,1456074443980800020,'Bob O''Neil ♠🃏','2026-03-10');
INSERT INTO "members" VALUES(1456074443980800015,1456074443980800021,'Cy','2026-03-10');
CREATE TABLE players (
	id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	autoplay BOOLEAN NOT NULL, 
	deck VARCHAR(16) NOT NULL, 
	display VARCHAR(16) NOT NULL, 
	named BOOLEAN NOT NULL, 
	streak INTEGER NOT NULL, 
	streak_day DATE, 
	best_streak INTEGER NOT NULL, controls VARCHAR(16) DEFAULT 'cards' NOT NULL, table_id TEXT, 
	CONSTRAINT pk_players PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(1456074443980800019,'Ann',1,'four-colour','picture',1,1,'2026-03-09',1,'cards','zPWSvhIM3ZKJ');
INSERT INTO "players" VALUES(1456074443980800020,'Bob O''Neil ♠🃏',1,'classic','picture',1,1,'2026-03-09',1,'moves','Y3ka2T_yB2ry');
INSERT INTO "players" VALUES(1456074443980800021,'Cy',1,'four-colour','picture',1,0,NULL,0,'cards','S8QP-4mAokO5');
CREATE TABLE post_checks (
	id INTEGER NOT NULL, 
	checked_at DATETIME NOT NULL, 
	CONSTRAINT pk_post_checks PRIMARY KEY (id)
);
INSERT INTO "post_checks" VALUES(1,'2026-03-10 12:00:05.200189');
CREATE TABLE posts (
	server_id BIGINT NOT NULL, 
	day DATE NOT NULL, 
	channel_id BIGINT NOT NULL, 
	refreshed_at DATETIME NOT NULL, 
	crowns DATE, 
	message_id BIGINT, 
	digest TEXT NOT NULL, 
	stale BOOLEAN NOT NULL, role_id BIGINT, role_unusable BOOLEAN DEFAULT 0 NOT NULL, with_puzzle BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT pk_posts PRIMARY KEY (server_id, day)
);
INSERT INTO "posts" VALUES(1456074443980800015,'2026-03-09',1456074443980800018,'2026-03-10 12:00:05.200198','2026-02-01',1456074443980800052,'904037c015be7a40',0,NULL,0,1);
INSERT INTO "posts" VALUES(1456074443980800015,'2026-03-10',1456074443980800018,'2026-03-10 12:00:05.200184',NULL,1456074443980800120,'82a7994a7be2d7cd',0,NULL,0,1);
CREATE TABLE puzzles (
	day DATE NOT NULL, 
	number TEXT NOT NULL, 
	difficulty VARCHAR(16) NOT NULL, 
	par INTEGER NOT NULL, 
	CONSTRAINT pk_puzzles PRIMARY KEY (day)
);
INSERT INTO "puzzles" VALUES('2026-03-09','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-03-10','73519462801937465034','hard',17);
CREATE TABLE scores (
	player_id BIGINT NOT NULL, 
	board VARCHAR(16) NOT NULL, 
	span TEXT NOT NULL, 
	score BIGINT NOT NULL, 
	moves INTEGER NOT NULL, 
	CONSTRAINT pk_scores PRIMARY KEY (board, span, player_id), 
	CONSTRAINT fk_scores_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-03',52000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-03-09',52000,242);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-W11',52000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','all',52000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'form','all',500,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-03',52500,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-03-09',52000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-03-10',500,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-W11',52500,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','all',52500,0);
INSERT INTO "scores" VALUES(1456074443980800019,'puzzle','2026-03',3,0);
INSERT INTO "scores" VALUES(1456074443980800020,'puzzle','2026-03',2,0);
INSERT INTO "scores" VALUES(1456074443980800019,'puzzle','2026-03-09',3,17);
INSERT INTO "scores" VALUES(1456074443980800020,'puzzle','2026-03-09',2,17);
INSERT INTO "scores" VALUES(1456074443980800019,'puzzle','2026-W11',3,0);
INSERT INTO "scores" VALUES(1456074443980800020,'puzzle','2026-W11',2,0);
INSERT INTO "scores" VALUES(1456074443980800019,'puzzle','all',3,0);
INSERT INTO "scores" VALUES(1456074443980800020,'puzzle','all',2,0);
INSERT INTO "scores" VALUES(1456074443980800019,'wins','2026-03',1,0);
INSERT INTO "scores" VALUES(1456074443980800019,'wins','2026-03-09',1,0);
INSERT INTO "scores" VALUES(1456074443980800019,'wins','2026-W11',1,0);
INSERT INTO "scores" VALUES(1456074443980800019,'wins','all',1,0);
CREATE TABLE secrets (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('house','da98dff3d88c882e8b9d568bffa294a1802705c0116243a433ed72e2367c7513');
CREATE TABLE servers (
	id BIGINT NOT NULL, 
	bot_id BIGINT, 
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074443980800015,1456074443980800001);
CREATE TABLE spent_attempts (
	day DATE NOT NULL, 
	mark TEXT NOT NULL, 
	CONSTRAINT pk_spent_attempts PRIMARY KEY (day, mark)
);
INSERT INTO "spent_attempts" VALUES('2026-03-10','04068c3b517ef928314e9dd42ba8a39ebf776ca5ea8e1ef7879aba18606cdcf4');
CREATE INDEX players_by_streak ON players (streak DESC, id, streak_day);
CREATE INDEX posts_by_staleness ON posts (stale);
CREATE INDEX games_by_player ON games (player_id, started_at);
CREATE UNIQUE INDEX one_daily_attempt ON games (day, player_id) WHERE kind = 'daily';
CREATE UNIQUE INDEX one_unfinished_ranked_game ON games (player_id) WHERE kind = 'ranked' AND outcome IS NULL;
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX scores_by_player ON scores (player_id);
CREATE INDEX scores_by_place ON scores (board, span, score DESC, moves, player_id);
CREATE UNIQUE INDEX one_puzzle_attempt ON games (day, player_id) WHERE kind = 'puzzle';
CREATE UNIQUE INDEX one_challenge_attempt ON games (challenge_id, player_id) WHERE challenge_id IS NOT NULL;
CREATE INDEX posts_by_day ON posts (day, refreshed_at);
CREATE INDEX games_by_last_move ON games (touched_at) WHERE closes_at IS NOT NULL;
CREATE INDEX challenges_by_maker ON challenges (maker_id, closes_at);
CREATE INDEX challenges_by_rival ON challenges (rival_id);
CREATE INDEX challenges_to_redraw ON challenges (redraw_at);
CREATE UNIQUE INDEX one_rematch ON challenges (rematch_of);
COMMIT;
