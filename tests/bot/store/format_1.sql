-- A database as the first release wrote it, with every kind of row. Never edit or remake it:
-- hosts have files like this one, and every later release must open them whole.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE announcements (
	server_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	hour INTEGER NOT NULL,
	role_id BIGINT,
	failures INTEGER NOT NULL,
	crowned DATE,
	CONSTRAINT pk_announcements PRIMARY KEY (server_id)
);
INSERT INTO "announcements" VALUES(1456074443980800013,1456074443980800016,9,1456074456563712024,0,'2026-02-01');
INSERT INTO "announcements" VALUES(1456074456563712026,1456074456563713028,0,NULL,3,NULL);
CREATE TABLE dailies (
	day DATE NOT NULL,
	deal TEXT NOT NULL,
	CONSTRAINT pk_dailies PRIMARY KEY (day)
);
INSERT INTO "dailies" VALUES('2026-02-28','72');
INSERT INTO "dailies" VALUES('2026-03-01','72');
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
	history TEXT NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('lOgcU5LX0p_Y',1456074443980800017,'daily','72',104,'2026-02-28','2026-02-28 12:00:01.000014','2026-02-28 12:00:01.200025',1,'won','2026-03-01 01:00:00.000000',NULL,NULL,1,0,0,',w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f d d w-8 d d w-f d w-9 d d w-3 d d d w-5 d d w-f d w-9 d d w-8 d w-6 d d d w-8 d w-1 d d w-f d d w-5 d d d d d w-7 d d d d w-6 d w-f d d d w-9 d d w-3 d d w-f w-f w-f d w-f d w-f 4-f 4-f 4-f d d d w-f d w-f 1-f 1-f 1-f 1-3 1-f 4-1 4-f 4-f 5-f 5-f 1-f 3-1 3-f 3-f 3-f 3-f 3-f 3-f 9-f 9-f 9-f 9-f 9-6 9-4 9-f 1-f 10-1 10-8 2-8 10-9 10-f d w-f 9-f 2-9 2-10 2-f 3-f 7-2 7-3 2-3 7-f 8-f 8-f 8-f 8-f 8-f 8-f 8-f 8-2 8-9 7-2 6-8 6-9 8-9 d w-f d w-1 d w-f 1-f 1-f w-1 w-8 w-f w-f 1-f w-2 5-1 5-f 1-5 w-1 w-4 w-f w-f w-8 9-f 9-f 6-f 6-f 4-f 4-f w-4 w-f w-f w-f 10-f w-10 w-10 w-5 7-5 8-7 8-6 7-6 3-7 3-f w-3 w-8 3-8 w-10 9-3 9-8 3-8 w-3 w-9 w-1 3-1 w-f 2-f 2-f 2-f 1-f 1-f 1-f w-1 7-1 w-8 w-f w-f w-1 4-1 w-f 5-f 5-f 5-f 5-f 6-2 5-2 6-3 6-9 3-9 6-f 6-f 10-f 10-f 10-f 8-f 8-f 8-f 8-f 8-f 2-f 2-f 9-f 9-f 9-f d w-f 1-f 1-f 1-f 1-f');
INSERT INTO "games" VALUES('XklKFIPinuuV',1456074443980800018,'daily','72',12,'2026-02-28','2026-02-28 12:00:01.400033','2026-02-28 12:00:01.600044',1,'dead','2026-03-01 01:00:00.000000',NULL,NULL,1,0,0,',d d d d d d d d d d d w-f d d d d w-f d d d d d d d d w-f d d d d d d d d d d w-f d d d d d d d d d d d d w-f d d d d d d d w-f 10-f d d w-f 3-f d d d d w-f d d d d w-f w-f d w-8');
INSERT INTO "games" VALUES('NOECllttsCDu',1456074443980800019,'daily','72',1,'2026-02-28','2026-02-28 12:00:01.800052','2026-02-28 12:00:02.000063',2,'closed','2026-03-01 01:00:00.000000',NULL,NULL,1,0,0,',w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f');
INSERT INTO "games" VALUES('MQQ5SJc-MoYO',1456074443980800017,'ranked','21947378702441203077',0,'2026-03-01','2026-03-01 12:00:00.400011','2026-03-01 12:00:00.800025',1,'gave-up',NULL,NULL,NULL,0,0,0,'');
INSERT INTO "games" VALUES('2i5-r_HsjPBB',1456074443980800018,'ranked','46270158981041002651',0,'2026-03-01','2026-03-01 12:00:01.000030','2026-03-01 12:00:01.200038',1,NULL,NULL,NULL,1456074443980800016,0,0,0,',d');
INSERT INTO "games" VALUES('9Mr0teuyQt3A',1456074443980800018,'practice','98488373397383352588',0,'2026-03-01','2026-03-01 12:00:01.400043','2026-03-01 12:00:01.800056',1,'gave-up',NULL,'easy',NULL,0,0,0,'');
INSERT INTO "games" VALUES('krPOzlW5Xnvz',1456074443980800018,'practice','40691411876694980467',0,'2026-03-01','2026-03-01 12:00:02.000061','2026-03-01 12:00:02.400074',1,'gave-up',NULL,'hard',NULL,0,0,0,'');
INSERT INTO "games" VALUES('DyjpA9xW0PJx',1456074443980800019,'practice','100000000000000000000',1,'2026-03-01','2026-03-01 12:00:02.600079','2026-03-01 12:00:04.400136',3,NULL,NULL,NULL,NULL,0,1,1,'9-f,d');
INSERT INTO "games" VALUES('VFt-66vI0zNY',1456074443980800017,'daily','72',1,'2026-03-01','2026-03-01 12:00:03.400106','2026-03-01 12:00:03.600117',1,NULL,'2026-03-02 01:00:00.000000',NULL,NULL,0,0,0,',w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f');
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
INSERT INTO "members" VALUES(1456074443980800013,1456074443980800017,'Ann','2026-03-01');
INSERT INTO "members" VALUES(1456074443980800013,1456074443980800018,'Bob O''Neil ♠🃏','2026-03-01');
INSERT INTO "members" VALUES(1456074443980800013,1456074443980800019,'Cy','2026-03-01');
CREATE TABLE players (
	id BIGINT NOT NULL,
	name TEXT NOT NULL,
	autoplay BOOLEAN NOT NULL,
	deck VARCHAR(16) NOT NULL,
	display VARCHAR(16) NOT NULL,
	named BOOLEAN NOT NULL,
	streak INTEGER NOT NULL,
	streak_day DATE,
	best_streak INTEGER NOT NULL,
	CONSTRAINT pk_players PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(1456074443980800017,'Ann',0,'four-colour','picture',1,2,'2026-03-01',2);
INSERT INTO "players" VALUES(1456074443980800018,'Bob O''Neil ♠🃏',0,'classic','text',0,1,'2026-02-28',1);
INSERT INTO "players" VALUES(1456074443980800019,'Cy',1,'four-colour','picture',1,1,'2026-02-28',1);
CREATE TABLE posts (
	server_id BIGINT NOT NULL,
	day DATE NOT NULL,
	channel_id BIGINT NOT NULL,
	refreshed_at DATETIME NOT NULL,
	crowns DATE,
	message_id BIGINT,
	digest TEXT NOT NULL,
	stale BOOLEAN NOT NULL,
	CONSTRAINT pk_posts PRIMARY KEY (server_id, day)
);
INSERT INTO "posts" VALUES(1456074443980800013,'2026-03-01',1456074443980800016,'2026-03-01 12:00:04.400139','2026-02-01',1456074456563712025,'4b3d022f2fb7ad38',1);
INSERT INTO "posts" VALUES(1456074456563712026,'2026-03-01',1456074456563713028,'2026-03-01 12:00:04.400151','2026-02-01',NULL,'',0);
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
INSERT INTO "scores" VALUES(1456074443980800017,'daily','2026-02',52000,0);
INSERT INTO "scores" VALUES(1456074443980800018,'daily','2026-02',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-02',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'daily','2026-02-28',52000,244);
INSERT INTO "scores" VALUES(1456074443980800018,'daily','2026-02-28',6000,74);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-02-28',500,16);
INSERT INTO "scores" VALUES(1456074443980800017,'daily','2026-03',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'daily','2026-03-01',500,16);
INSERT INTO "scores" VALUES(1456074443980800017,'daily','2026-W09',52500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'daily','2026-W09',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','2026-W09',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'daily','all',52500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'daily','all',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'daily','all',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','2026-02',52000,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','2026-02',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-02',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','2026-02-28',52000,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','2026-02-28',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-02-28',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','2026-03',500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','2026-03',0,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','2026-03-01',500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','2026-03-01',0,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','2026-W09',52500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','2026-W09',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','2026-W09',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'points','all',52500,0);
INSERT INTO "scores" VALUES(1456074443980800018,'points','all',6000,0);
INSERT INTO "scores" VALUES(1456074443980800019,'points','all',500,0);
INSERT INTO "scores" VALUES(1456074443980800017,'wins','2026-02',1,0);
INSERT INTO "scores" VALUES(1456074443980800017,'wins','2026-02-28',1,0);
INSERT INTO "scores" VALUES(1456074443980800017,'wins','2026-W09',1,0);
INSERT INTO "scores" VALUES(1456074443980800017,'wins','all',1,0);
CREATE TABLE secrets (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('house','faa32161c3b6594ff5d6dc1190e5341784b378cb5b3224be5628720ab39b2f6b');
CREATE TABLE spent_attempts (
	day DATE NOT NULL,
	mark TEXT NOT NULL,
	CONSTRAINT pk_spent_attempts PRIMARY KEY (day, mark)
);
INSERT INTO "spent_attempts" VALUES('2026-03-01','b3e68d1517e7a11f6833711192f9147afa8cbca412dcb5b8482127e9837e9381');
CREATE INDEX players_by_streak ON players (streak DESC, id, streak_day);
CREATE INDEX posts_by_day ON posts (day);
CREATE INDEX posts_by_staleness ON posts (stale);
CREATE INDEX games_by_player ON games (player_id, started_at);
CREATE UNIQUE INDEX one_daily_attempt ON games (day, player_id) WHERE kind = 'daily';
CREATE UNIQUE INDEX one_unfinished_ranked_game ON games (player_id) WHERE kind = 'ranked' AND outcome IS NULL;
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX scores_by_player ON scores (player_id);
CREATE INDEX scores_by_place ON scores (board, span, score DESC, moves, player_id);
COMMIT;
