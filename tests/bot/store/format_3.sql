-- A database in the third format, made by playing. Once that is released, never edit or remake
-- it: hosts have files like this one, and every later release must open them whole.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('3');
CREATE TABLE announcements (
	server_id BIGINT NOT NULL,
	channel_id BIGINT NOT NULL,
	hour INTEGER NOT NULL,
	role_id BIGINT,
	failures INTEGER NOT NULL,
	crowned DATE, off BOOLEAN DEFAULT 0 NOT NULL, refused_on DATE,
	CONSTRAINT pk_announcements PRIMARY KEY (server_id)
);
INSERT INTO "announcements" VALUES(1456074443980800017,1456074443980800020,9,NULL,0,'2026-02-01',0,NULL);
CREATE TABLE challenge_results (
	game_id TEXT NOT NULL,
	score INTEGER NOT NULL,
	tries INTEGER NOT NULL,
	moves INTEGER NOT NULL,
	CONSTRAINT pk_challenge_results PRIMARY KEY (game_id),
	CONSTRAINT fk_challenge_results_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "challenge_results" VALUES('I4-dpyVIwZOp',1,1,17);
INSERT INTO "challenge_results" VALUES('Q5Vl9mPt9z5X',1,1,17);
INSERT INTO "challenge_results" VALUES('b8JiBok55b-J',1,1,17);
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
	redraw_at DATETIME, refusals INTEGER DEFAULT '0' NOT NULL, posting_since DATETIME, difficulty VARCHAR(16) DEFAULT 'easy' NOT NULL, minutes INTEGER DEFAULT '2880' NOT NULL, ending VARCHAR(16), to_announce BOOLEAN DEFAULT 0 NOT NULL, reply_id BIGINT, language TEXT DEFAULT 'en' NOT NULL,
	CONSTRAINT pk_challenges PRIMARY KEY (id)
);
INSERT INTO "challenges" VALUES('y74x8PEIJynk','challenge-puzzle',1456074443980800022,1456074443980800023,1,'2026-03-01 12:00:04.200292',1456074443980800017,1456074443980800020,NULL,'73519462801937465034',17,1456074450272256010,NULL,0,NULL,'hard',60,NULL,0,NULL,'en');
INSERT INTO "challenges" VALUES('jgfanyMGkphS','challenge-puzzle',1456074443980800023,1456074443980800022,1,'2026-03-01 13:00:04.400308',1456074443980800017,1456074443980800020,'y74x8PEIJynk','73519462801937465034',17,1456074450272256028,'2026-03-01 13:00:04.400308',0,NULL,'hard',60,NULL,1,NULL,'en');
INSERT INTO "challenges" VALUES('YMTg0L_8XLeM','challenge-puzzle',1456074443980800024,1456074443980800022,1,'2026-03-01 12:00:05.600373',1456074443980800017,1456074443980800020,NULL,NULL,NULL,1456074450272256042,NULL,0,NULL,'easy',2880,'declined',0,NULL,'en');
INSERT INTO "challenges" VALUES('vZZ_-NunkgdK','challenge',1456074443980800024,NULL,0,'2026-03-08 12:00:09.600505',1456074443980800017,1456074443980800020,NULL,'72',NULL,1456074462855168034,'2026-03-01 12:24:11.400776',1,NULL,'easy',10080,NULL,1,NULL,'de');
INSERT INTO "challenges" VALUES('e-1DOmuS62l8','challenge-puzzle',1456074443980800022,NULL,0,'2026-03-01 12:05:09.800511',1456074443980800017,1456074443980800020,NULL,'73519462801937465034',17,1456074462855168036,NULL,0,NULL,'easy',5,NULL,0,1456074462855168051,'de');
INSERT INTO "challenges" VALUES('Yvub93wT-AJs','challenge-puzzle',1456074443980800022,NULL,0,'2026-03-01 12:28:11.400780',1456074443980800017,1456074443980800020,'e-1DOmuS62l8',NULL,NULL,NULL,NULL,0,'2026-03-01 12:23:11.400780','easy',5,NULL,1,NULL,'en');
CREATE TABLE champion_roles (
	server_id BIGINT NOT NULL,
	role_id BIGINT NOT NULL,
	permissions BIGINT NOT NULL,
	chosen_by BIGINT,
	given_for DATE,
	refused BOOLEAN NOT NULL,
	champion_left DATE,
	CONSTRAINT pk_champion_roles PRIMARY KEY (server_id),
	CONSTRAINT fk_champion_roles_chosen_by FOREIGN KEY(chosen_by) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "champion_roles" VALUES(1456074443980800017,1456074443980800026,0,1456074443980800022,'2026-02-01',0,'2026-02-01');
CREATE TABLE credited_openings (
	game_id TEXT NOT NULL,
	CONSTRAINT pk_credited_openings PRIMARY KEY (game_id),
	CONSTRAINT fk_credited_openings_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE
);
INSERT INTO "credited_openings" VALUES('guUn7bIwt3mT');
CREATE TABLE dailies (
	day DATE NOT NULL,
	deal TEXT NOT NULL, difficulty VARCHAR(16) DEFAULT 'easy' NOT NULL,
	CONSTRAINT pk_dailies PRIMARY KEY (day)
);
INSERT INTO "dailies" VALUES('2026-02-23','7502227765184194839','easy');
INSERT INTO "dailies" VALUES('2026-02-24','72','easy');
INSERT INTO "dailies" VALUES('2026-02-25','72','easy');
INSERT INTO "dailies" VALUES('2026-02-26','72','easy');
INSERT INTO "dailies" VALUES('2026-02-27','72','easy');
INSERT INTO "dailies" VALUES('2026-02-28','72','easy');
INSERT INTO "dailies" VALUES('2026-03-01','72','easy');
CREATE TABLE days (
	day DATE NOT NULL,
	closes_at DATETIME NOT NULL,
	CONSTRAINT pk_days PRIMARY KEY (day)
);
INSERT INTO "days" VALUES('2026-02-23','2026-02-24 01:00:00.000000');
INSERT INTO "days" VALUES('2026-02-24','2026-02-25 01:00:00.000000');
INSERT INTO "days" VALUES('2026-02-25','2026-02-26 01:00:00.000000');
INSERT INTO "days" VALUES('2026-02-26','2026-02-27 01:00:00.000000');
INSERT INTO "days" VALUES('2026-02-27','2026-02-28 01:00:00.000000');
INSERT INTO "days" VALUES('2026-02-28','2026-03-01 01:00:00.000000');
INSERT INTO "days" VALUES('2026-03-01','2026-03-02 01:00:00.000000');
CREATE TABLE deletions (
	mark TEXT NOT NULL,
	asked_at DATETIME NOT NULL,
	CONSTRAINT pk_deletions PRIMARY KEY (mark)
);
INSERT INTO "deletions" VALUES('54b476a80fdeb00948fe10060acfffbce68b6809c834875664bbabe2c7b000d5','2026-03-01 12:00:08.200463');
CREATE TABLE exclusions (
	server_id BIGINT NOT NULL,
	mark TEXT NOT NULL,
	player_id BIGINT,
	CONSTRAINT pk_exclusions PRIMARY KEY (server_id, mark),
	CONSTRAINT fk_exclusions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "exclusions" VALUES(1456074443980800017,'3937ce6204a11a3170966f78301eea746a656c57dff487cc75b9f8cecdf91099',1456074443980800024);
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
	history TEXT NOT NULL, tries INTEGER DEFAULT '0' NOT NULL, par INTEGER, source_id TEXT, challenge_id TEXT, moved_after INTEGER, hinted BOOLEAN DEFAULT 0 NOT NULL, "plan" TEXT, late_for DATE, try_finished BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT pk_games PRIMARY KEY (id),
	CONSTRAINT fk_games_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES('guUn7bIwt3mT',1456074443980800421,'daily','7502227765184194839',1,'2026-02-23','2026-02-23 12:00:00.200006','2026-02-23 12:00:00.200006',0,NULL,'2026-02-24 01:00:00.000000',NULL,NULL,1,0,0,'1-f',0,NULL,NULL,NULL,NULL,0,NULL,NULL,0);
INSERT INTO "games" VALUES('-IV9XjBBFQtx',1456074443980800022,'puzzle','73519462801937465034',104,'2026-02-24','2026-02-24 12:00:00.200007','2026-02-24 12:00:00.400018',1,'won','2026-02-25 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,1,0,NULL,NULL,1);
INSERT INTO "games" VALUES('4Na7dn12LgQf',1456074443980800027,'puzzle','73519462801937465034',104,'2026-02-24','2026-02-24 12:00:00.600036','2026-02-24 12:00:00.800047',1,'won','2026-02-25 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,1,0,NULL,NULL,1);
INSERT INTO "games" VALUES('MqmlsCvE8cLM',1456074443980800027,'daily','72',0,'2026-02-24','2026-02-24 12:00:01.000065','2026-02-24 12:00:01.200074',1,NULL,'2026-02-25 01:00:00.000000','easy',NULL,1,0,0,',d',0,NULL,NULL,NULL,2,0,NULL,NULL,0);
INSERT INTO "games" VALUES('NCQ9RLy_ak1R',1456074443980800022,'puzzle','73519462801937465034',104,'2026-02-25','2026-02-25 12:00:00.200007','2026-02-25 12:00:00.400018',1,'won','2026-02-26 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,2,0,NULL,NULL,1);
INSERT INTO "games" VALUES('wLz6BLAuyUZc',1456074443980800027,'puzzle','73519462801937465034',104,'2026-02-25','2026-02-25 12:00:00.600036','2026-02-25 12:00:00.800047',1,'won','2026-02-26 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,3,0,NULL,NULL,1);
INSERT INTO "games" VALUES('i6Sh8ymQO5M-',1456074443980800027,'daily','72',0,'2026-02-25','2026-02-25 12:00:01.000065','2026-02-25 12:00:01.200074',1,NULL,'2026-02-26 01:00:00.000000','easy',NULL,0,0,0,',d',0,NULL,NULL,NULL,4,0,NULL,NULL,0);
INSERT INTO "games" VALUES('KBho_N5ySsIe',1456074443980800022,'puzzle','73519462801937465034',104,'2026-02-26','2026-02-26 12:00:00.200007','2026-02-26 12:00:00.400018',1,'won','2026-02-27 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,3,0,NULL,NULL,1);
INSERT INTO "games" VALUES('BJUOI4vzzlPp',1456074443980800027,'puzzle','73519462801937465034',104,'2026-02-26','2026-02-26 12:00:00.600036','2026-02-26 12:00:00.800047',1,'won','2026-02-27 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,5,0,NULL,NULL,1);
INSERT INTO "games" VALUES('74TH1l0qVFfI',1456074443980800027,'daily','72',0,'2026-02-26','2026-02-26 12:00:01.000065','2026-02-26 12:00:01.200074',1,NULL,'2026-02-27 01:00:00.000000','easy',NULL,0,0,0,',d',0,NULL,NULL,NULL,6,0,NULL,NULL,0);
INSERT INTO "games" VALUES('aWqpDcmKAMBO',1456074443980800022,'puzzle','73519462801937465034',104,'2026-02-27','2026-02-27 12:00:00.200007','2026-02-27 12:00:00.400018',1,'won','2026-02-28 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,4,0,NULL,NULL,1);
INSERT INTO "games" VALUES('5M8wAAjURdf5',1456074443980800027,'puzzle','73519462801937465034',104,'2026-02-27','2026-02-27 12:00:00.600036','2026-02-27 12:00:00.800047',1,'won','2026-02-28 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,7,0,NULL,NULL,1);
INSERT INTO "games" VALUES('aMdCD2Bd2pda',1456074443980800027,'daily','72',0,'2026-02-27','2026-02-27 12:00:01.000065','2026-02-27 12:00:01.200074',1,NULL,'2026-02-28 01:00:00.000000','easy',NULL,0,0,0,',d',0,NULL,NULL,NULL,8,0,NULL,NULL,0);
INSERT INTO "games" VALUES('v9ioLeb2vKRv',1456074443980800022,'puzzle','73519462801937465034',104,'2026-02-28','2026-02-28 12:00:00.200007','2026-02-28 12:00:00.400018',1,'won','2026-03-01 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,5,0,NULL,NULL,1);
INSERT INTO "games" VALUES('giqg3WKxol2e',1456074443980800027,'puzzle','73519462801937465034',104,'2026-02-28','2026-02-28 12:00:00.600036','2026-02-28 12:00:00.800047',1,'won','2026-03-01 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,9,0,NULL,NULL,1);
INSERT INTO "games" VALUES('azxX5ijNoyuH',1456074443980800024,'puzzle','73519462801937465034',104,'2026-02-28','2026-02-28 12:00:01.000065','2026-02-28 12:00:01.600093',3,'won','2026-03-01 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',2,17,NULL,NULL,1,0,NULL,NULL,1);
INSERT INTO "games" VALUES('wcBkRjEDIZcU',1456074443980800027,'daily','72',0,'2026-02-28','2026-02-28 12:00:01.800111','2026-02-28 12:00:02.000120',1,NULL,'2026-03-01 01:00:00.000000','easy',NULL,0,0,0,',d',0,NULL,NULL,NULL,10,0,NULL,NULL,0);
INSERT INTO "games" VALUES('fJB9aLd5wLlq',1456074443980800022,'daily','72',104,'2026-03-01','2026-03-01 12:00:00.400013','2026-03-01 12:00:00.600022',1,'won','2026-03-02 01:00:00.000000','easy',NULL,1,0,0,',w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f d d w-8 d d w-f d w-9 d d w-3 d d d w-5 d d w-f d w-9 d d w-8 d w-6 d d d w-8 d w-1 d d w-f d d w-5 d d d d d w-7 d d d d w-6 d w-f d d d w-9 d d w-3 d d w-f w-f w-f d w-f d w-f 4-f 4-f 4-f d d d w-f d w-f 1-f 1-f 1-f 1-3 1-f 4-1 4-f 4-f 5-f 5-f 1-f 3-1 3-f 3-f 3-f 3-f 3-f 3-f 9-f 9-f 9-f 9-f 9-6 9-4 9-f 1-f 10-1 10-8 2-8 10-9 10-f d w-f 9-f 2-9 2-10 2-f 3-f 7-2 7-3 2-3 7-f 8-f 8-f 8-f 8-f 8-f 8-f 8-f 8-2 8-9 7-2 6-8 6-9 8-9 d w-f d w-1 d w-f 1-f 1-f w-1 w-8 w-f w-f 1-f w-2 5-1 5-f 1-5 w-1 w-4 w-f w-f w-8 9-f 9-f 6-f 6-f 4-f 4-f w-4 w-f w-f w-f 10-f w-10 w-10 w-5 7-5 8-7 8-6 7-6 3-7 3-f w-3 w-8 3-8 w-10 9-3 9-8 3-8 w-3 w-9 w-1 w-f 2-f 2-f 2-f 3-f 1-f 1-f w-1 7-1 w-8 w-f w-f w-1 w-f 5-f 5-f 5-f 5-f 4-1 6-2 5-2 6-3 6-9 6-f 6-f 8-f 8-f 8-f 8-f 8-f 10-f 10-f 10-f 2-f 2-f 3-f 9-f 9-f d w-f 1-f 1-f 1-f 1-f',0,NULL,NULL,NULL,6,0,NULL,NULL,0);
INSERT INTO "games" VALUES('ttygw-YzlEjP',1456074443980800023,'puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:00:01.200138','2026-03-01 12:00:02.400192',5,'won','2026-03-02 01:00:00.000000','hard',NULL,1,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',3,17,NULL,NULL,1,1,NULL,NULL,1);
INSERT INTO "games" VALUES('WkChI5VsHYz5',1456074443980800023,'practice-puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:00:02.600213','2026-03-01 12:00:02.800223',1,'won',NULL,'hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,2,0,NULL,'2026-02-27',0);
INSERT INTO "games" VALUES('I4-dpyVIwZOp',1456074443980800022,'challenge-puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:00:03.200238','2026-03-01 12:00:03.400254',1,'won','2026-03-01 12:00:04.200292','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,'y74x8PEIJynk',7,0,NULL,NULL,0);
INSERT INTO "games" VALUES('YpCKkj74t0Lq',1456074443980800023,'challenge-puzzle','73519462801937465034',60,'2026-03-01','2026-03-01 12:00:03.600263','2026-03-01 12:00:04.200292',2,'gave-up','2026-03-01 12:00:04.200292','hard',NULL,0,0,0,',10-8 10-f',1,17,NULL,'y74x8PEIJynk',3,0,NULL,NULL,0);
INSERT INTO "games" VALUES('Q5Vl9mPt9z5X',1456074443980800022,'challenge-puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:00:04.600316','2026-03-01 12:00:04.800332',1,'won','2026-03-01 13:00:04.400308','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,'jgfanyMGkphS',8,0,NULL,NULL,0);
INSERT INTO "games" VALUES('deFc5eRH8Hod',1456074443980800023,'challenge-puzzle','73519462801937465034',60,'2026-03-01','2026-03-01 12:00:05.000341','2026-03-01 12:00:05.200353',1,NULL,'2026-03-01 13:00:04.400308','hard',NULL,0,0,0,',10-8 10-f',1,17,NULL,'jgfanyMGkphS',4,0,NULL,NULL,0);
INSERT INTO "games" VALUES('6XFMQ-lrwDcP',1456074443980800024,'practice','72',12,'2026-03-01','2026-03-01 12:00:05.800379','2026-03-01 12:00:06.000389',1,'dead',NULL,NULL,NULL,1,0,0,',d d d d d d d d d d d w-f d d d d w-f d d d d d d d d w-f d d d d d d d d d d w-f d d d d d d d d d d d d w-f d d d d d d d w-f 10-f d d w-f 3-f d d d d w-f d d d d w-f w-f d w-8',0,NULL,NULL,NULL,2,0,NULL,NULL,0);
INSERT INTO "games" VALUES('OqDREr5_ELm7',1456074443980800024,'practice','72',0,'2026-03-01','2026-03-01 12:00:06.400405','2026-03-01 12:00:06.400408',0,NULL,NULL,NULL,NULL,0,0,0,'',0,NULL,'6XFMQ-lrwDcP',NULL,NULL,0,'w-4 3-4 d d d d d d d w-3 d d w-3 d d w-f d d w-8 d d w-f d w-9 d d w-3 d d d w-5 d d w-f d w-9 d d w-8 d w-6 d d d w-8 d w-1 d d w-f d d w-5 d d d d d w-7 d d d d w-6 d w-f d d d w-9 d d w-3 d d w-f w-f w-f d w-f d w-f 4-f 4-f 4-f d d d w-f d w-f 1-f 1-f 1-f 1-3 1-f 4-1 4-f 4-f 5-f 5-f 1-f d w-f 3-1 3-f 3-f 3-f 3-f 3-f 3-f 9-f 9-f 9-f 9-f 9-6 10-4 10-8 10-f 10-f 9-10 9-f 1-f 7-1 7-9 1-9 7-f 2-f 8-f 8-f 8-f 8-f 8-f 8-f d w-f d d w-f w-f 4-f 2-1 2-4 2-f 3-f w-2 w-3 w-f w-f 2-f w-7 w-2 w-10 w-f w-f 1-10 6-f 6-f 6-f 6-f 3-6 w-6 w-1 w-3 w-f w-f 4-f 5-4 5-f 3-f 4-5 w-3 w-3 w-5 w-f w-f w-3 7-4 7-8 4-8 7-5 9-4 9-f w-7 w-9 w-2 w-f 8-f 8-f 8-f 7-f 2-f 2-f 6-2 6-7 6-9 d w-f 1-f w-1 w-8 w-f 6-f 6-f 3-f 3-f 3-f 8-f 8-f 10-f 10-f 10-f w-f w-f 4-f 1-f w-f 5-f 5-f 5-f 5-f 5-f 2-f 7-f 9-f 9-f',NULL,0);
INSERT INTO "games" VALUES('nFK3Os4fLXzH',1456074443980800024,'ranked','44809442246934642993',2,'2026-03-01','2026-03-01 12:00:06.600414','2026-03-01 12:00:07.200438',2,NULL,NULL,NULL,NULL,0,0,0,'5-f 9-f,d,d',0,NULL,NULL,NULL,5,0,NULL,NULL,0);
INSERT INTO "games" VALUES('kojaaqXyByn3',1456074443980800024,'practice','1',0,'2026-03-01','2026-03-01 12:00:07.000429','2026-03-01 12:00:07.000432',0,NULL,NULL,NULL,NULL,0,0,0,'',0,NULL,NULL,NULL,NULL,0,NULL,NULL,0);
INSERT INTO "games" VALUES('c8_jnxAlpPWM',-3226461657821299838,'shared','196299',3,'2026-03-01','2026-03-01 12:00:08.800484','2026-03-01 12:11:11.200681',4,NULL,NULL,'gentle',NULL,1,0,1,'2-f 8-f,d w-f,d,d,d',0,NULL,NULL,NULL,0,0,NULL,NULL,0);
INSERT INTO "games" VALUES('b8JiBok55b-J',1456074443980800022,'challenge-puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:00:10.000519','2026-03-01 12:00:10.200531',1,'won','2026-03-01 12:05:09.800511','easy',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,'e-1DOmuS62l8',9,0,NULL,NULL,0);
INSERT INTO "games" VALUES('APg_3uI-xXZY',1456074443980800024,'challenge-puzzle','73519462801937465034',59,'2026-03-01','2026-03-01 12:00:10.400541','2026-03-01 12:00:10.600553',1,'gave-up','2026-03-01 12:05:09.800511','easy',NULL,0,0,0,'',0,17,NULL,'e-1DOmuS62l8',6,0,NULL,NULL,0);
INSERT INTO "games" VALUES('9w1BBDiGDu8N',1456074443980800022,'puzzle','73519462801937465034',104,'2026-03-01','2026-03-01 12:11:11.000656','2026-03-01 12:11:11.200667',1,'won','2026-03-02 01:00:00.000000','hard',NULL,0,0,0,',10-8 10-f 10-f 4-f 1-f 3-10 3-5 3-f 9-3 8-1 8-3 8-f 7-f 6-f 8-f 4-f w-3 8-f w-8 2-8 2-f 2-f w-f w-10 w-f 6-f w-f 5-f 5-f 5-f 7-f w-f 2-f 9-7 9-1 9-f 2-f 10-f 6-f 10-f 1-f w-f 1-f 3-f 1-f 1-f 3-f 3-f 4-f 6-f 7-f w-f 5-f 5-f 8-f 5-f 8-f',1,17,NULL,NULL,10,0,NULL,NULL,1);
INSERT INTO "games" VALUES('DsJCbm9BqvZj',1456074443980800024,'challenge','72',0,'2026-03-01','2026-03-01 12:21:11.400763','2026-03-01 12:21:11.400768',0,NULL,'2026-03-08 12:00:09.600505','easy',NULL,0,0,0,'',0,NULL,NULL,'vZZ_-NunkgdK',NULL,0,NULL,NULL,0);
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
INSERT INTO "members" VALUES(1456074443980800017,1456074443980800022,'Ann','2026-03-01');
INSERT INTO "members" VALUES(1456074443980800017,1456074443980800023,'Bob O''Neil ♠🃏','2026-03-01');
INSERT INTO "members" VALUES(1456074443980800017,1456074443980800024,'Cy','2026-03-01');
INSERT INTO "members" VALUES(1456074443980800417,1456074443980800421,'Fay','2026-02-23');
CREATE TABLE players (
	id BIGINT NOT NULL,
	name TEXT NOT NULL,
	autoplay BOOLEAN NOT NULL,
	deck VARCHAR(16) NOT NULL,
	display VARCHAR(16) NOT NULL,
	named BOOLEAN NOT NULL,
	streak INTEGER NOT NULL,
	streak_day DATE,
	best_streak INTEGER NOT NULL, controls VARCHAR(16) DEFAULT 'cards' NOT NULL, table_id TEXT, tables_sent INTEGER DEFAULT '0' NOT NULL, language TEXT,
	CONSTRAINT pk_players PRIMARY KEY (id)
)
 WITHOUT ROWID

;
INSERT INTO "players" VALUES(-3226461657821299838,'',1,'four-colour','picture',1,0,NULL,0,'cards',NULL,0,NULL);
INSERT INTO "players" VALUES(1456074443980800022,'Ann',1,'four-colour','picture',1,6,'2026-03-02',6,'cards','9w1BBDiGDu8N',10,NULL);
INSERT INTO "players" VALUES(1456074443980800023,'Bob O''Neil ♠🃏',1,'four-colour','picture',1,1,'2026-03-02',1,'cards','deFc5eRH8Hod',4,'fr');
INSERT INTO "players" VALUES(1456074443980800024,'Cy',1,'four-colour','picture',1,1,'2026-03-01',1,'cards','DsJCbm9BqvZj',7,NULL);
INSERT INTO "players" VALUES(1456074443980800027,'Eve',1,'four-colour','picture',1,5,'2026-03-01',5,'cards','wcBkRjEDIZcU',10,NULL);
INSERT INTO "players" VALUES(1456074443980800421,'Fay',1,'four-colour','picture',1,0,NULL,0,'cards','guUn7bIwt3mT',0,NULL);
CREATE TABLE post_checks (
	id INTEGER NOT NULL,
	checked_at DATETIME NOT NULL,
	CONSTRAINT pk_post_checks PRIMARY KEY (id)
);
INSERT INTO "post_checks" VALUES(1,'2026-03-01 12:21:11.200694');
CREATE TABLE posts (
	server_id BIGINT NOT NULL,
	day DATE NOT NULL,
	channel_id BIGINT NOT NULL,
	refreshed_at DATETIME NOT NULL,
	crowns DATE,
	message_id BIGINT,
	digest TEXT NOT NULL,
	stale BOOLEAN NOT NULL, role_id BIGINT, role_unusable BOOLEAN DEFAULT 0 NOT NULL, with_puzzle BOOLEAN DEFAULT 0 NOT NULL, retry_at DATETIME, refusals INTEGER DEFAULT '0' NOT NULL, two_crowns BOOLEAN DEFAULT 0 NOT NULL,
	CONSTRAINT pk_posts PRIMARY KEY (server_id, day)
);
INSERT INTO "posts" VALUES(1456074443980800017,'2026-03-01',1456074443980800020,'2026-03-01 12:21:11.200704','2026-02-01',1456074443980800161,'70cf91587b268327',0,NULL,0,1,'2026-03-01 12:22:11.200751',1,1);
CREATE TABLE puzzles (
	day DATE NOT NULL,
	number TEXT NOT NULL,
	difficulty VARCHAR(16) NOT NULL,
	par INTEGER NOT NULL,
	CONSTRAINT pk_puzzles PRIMARY KEY (day)
);
INSERT INTO "puzzles" VALUES('2026-02-24','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-02-25','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-02-26','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-02-27','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-02-28','73519462801937465034','hard',17);
INSERT INTO "puzzles" VALUES('2026-03-01','73519462801937465034','hard',17);
CREATE TABLE role_holders (
	server_id BIGINT NOT NULL,
	user_id BIGINT NOT NULL,
	role_id BIGINT NOT NULL,
	CONSTRAINT pk_role_holders PRIMARY KEY (server_id, user_id, role_id)
);
INSERT INTO "role_holders" VALUES(1456074443980800017,1456074443980800022,1456074443980800026);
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
INSERT INTO "scores" VALUES(1456074443980800421,'daily','2026-02',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02',0,0);
INSERT INTO "scores" VALUES(1456074443980800421,'daily','2026-02-23',500,1);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02-24',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02-25',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02-26',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02-27',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-02-28',0,0);
INSERT INTO "scores" VALUES(1456074443980800022,'daily','2026-03',52000,0);
INSERT INTO "scores" VALUES(1456074443980800022,'daily','2026-03-01',52000,242);
INSERT INTO "scores" VALUES(1456074443980800022,'daily','2026-W09',52000,0);
INSERT INTO "scores" VALUES(1456074443980800421,'daily','2026-W09',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','2026-W09',0,0);
INSERT INTO "scores" VALUES(1456074443980800022,'daily','all',52000,0);
INSERT INTO "scores" VALUES(1456074443980800421,'daily','all',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'daily','all',0,0);
INSERT INTO "scores" VALUES(1456074443980800421,'points','2026-02',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02',0,0);
INSERT INTO "scores" VALUES(1456074443980800421,'points','2026-02-23',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02-24',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02-25',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02-26',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02-27',0,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-02-28',0,0);
INSERT INTO "scores" VALUES(1456074443980800022,'points','2026-03',52000,0);
INSERT INTO "scores" VALUES(1456074443980800024,'points','2026-03',1000,0);
INSERT INTO "scores" VALUES(1456074443980800022,'points','2026-03-01',52000,0);
INSERT INTO "scores" VALUES(1456074443980800024,'points','2026-03-01',1000,0);
INSERT INTO "scores" VALUES(1456074443980800022,'points','2026-W09',52000,0);
INSERT INTO "scores" VALUES(1456074443980800024,'points','2026-W09',1000,0);
INSERT INTO "scores" VALUES(1456074443980800421,'points','2026-W09',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','2026-W09',0,0);
INSERT INTO "scores" VALUES(1456074443980800022,'points','all',52000,0);
INSERT INTO "scores" VALUES(1456074443980800024,'points','all',1000,0);
INSERT INTO "scores" VALUES(1456074443980800421,'points','all',500,0);
INSERT INTO "scores" VALUES(1456074443980800027,'points','all',0,0);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02',15,0);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02',15,0);
INSERT INTO "scores" VALUES(1456074443980800024,'puzzle','2026-02',2,0);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02-24',3,17);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02-24',3,17);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02-25',3,17);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02-25',3,17);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02-26',3,17);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02-26',3,17);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02-27',3,17);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02-27',3,17);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-02-28',3,17);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-02-28',3,17);
INSERT INTO "scores" VALUES(1456074443980800024,'puzzle','2026-02-28',2,17);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-03',3,0);
INSERT INTO "scores" VALUES(1456074443980800023,'puzzle','2026-03',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-03-01',3,17);
INSERT INTO "scores" VALUES(1456074443980800023,'puzzle','2026-03-01',1,1000017);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','2026-W09',18,0);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','2026-W09',15,0);
INSERT INTO "scores" VALUES(1456074443980800024,'puzzle','2026-W09',2,0);
INSERT INTO "scores" VALUES(1456074443980800023,'puzzle','2026-W09',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'puzzle','all',18,0);
INSERT INTO "scores" VALUES(1456074443980800027,'puzzle','all',15,0);
INSERT INTO "scores" VALUES(1456074443980800024,'puzzle','all',2,0);
INSERT INTO "scores" VALUES(1456074443980800023,'puzzle','all',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'wins','2026-03',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'wins','2026-03-01',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'wins','2026-W09',1,0);
INSERT INTO "scores" VALUES(1456074443980800022,'wins','all',1,0);
CREATE TABLE secrets (
	name TEXT NOT NULL,
	value TEXT NOT NULL,
	CONSTRAINT pk_secrets PRIMARY KEY (name)
);
INSERT INTO "secrets" VALUES('house','e696523d2692b2e22b7f8fcde9c311fb62333ba3990b616cdcddb50738125d65');
CREATE TABLE servers (
	id BIGINT NOT NULL,
	bot_id BIGINT, check_at DATETIME DEFAULT '2000-01-01 00:00:00' NOT NULL, language TEXT,
	CONSTRAINT pk_servers PRIMARY KEY (id)
);
INSERT INTO "servers" VALUES(1456074443980800017,1456074443980800001,'2026-03-02 08:00:01.000081','de');
CREATE TABLE shared_changes (
	game_id TEXT NOT NULL,
	revision INTEGER NOT NULL,
	player_id BIGINT,
	actions INTEGER NOT NULL,
	CONSTRAINT pk_shared_changes PRIMARY KEY (game_id, revision),
	CONSTRAINT fk_shared_changes_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_shared_changes_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
)
 WITHOUT ROWID

;
INSERT INTO "shared_changes" VALUES('c8_jnxAlpPWM',1,1456074443980800022,1);
INSERT INTO "shared_changes" VALUES('c8_jnxAlpPWM',2,1456074443980800023,2);
INSERT INTO "shared_changes" VALUES('c8_jnxAlpPWM',3,1456074443980800022,3);
INSERT INTO "shared_changes" VALUES('c8_jnxAlpPWM',4,1456074443980800023,4);
CREATE TABLE shared_tables (
	game_id TEXT NOT NULL,
	starter_id BIGINT,
	server_id BIGINT,
	channel_id BIGINT,
	editable BOOLEAN NOT NULL,
	language TEXT NOT NULL,
	message_id BIGINT,
	refusals INTEGER NOT NULL,
	retry_at DATETIME,
	CONSTRAINT pk_shared_tables PRIMARY KEY (game_id),
	CONSTRAINT fk_shared_tables_game_id FOREIGN KEY(game_id) REFERENCES games (id) ON DELETE CASCADE,
	CONSTRAINT fk_shared_tables_starter_id FOREIGN KEY(starter_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "shared_tables" VALUES('c8_jnxAlpPWM',1456074443980800022,1456074443980800017,1456074443980800020,1,'de',1456074462855168025,1,'2026-03-01 12:22:11.200757');
CREATE TABLE spare_cards (
	kind VARCHAR(16) NOT NULL,
	number TEXT NOT NULL,
	difficulty VARCHAR(16) NOT NULL,
	par INTEGER,
	CONSTRAINT pk_spare_cards PRIMARY KEY (kind, number)
);
INSERT INTO "spare_cards" VALUES('challenge-puzzle','73519462801937465034','easy',17);
CREATE TABLE spent_attempts (
	day DATE NOT NULL,
	mark TEXT NOT NULL,
	CONSTRAINT pk_spent_attempts PRIMARY KEY (day, mark)
);
INSERT INTO "spent_attempts" VALUES('2026-03-01','c0ed5053136b550310530c4a95d520f58b02b54e13020935d49891d3f2841967');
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
CREATE INDEX posts_to_retry ON posts (retry_at) WHERE retry_at IS NOT NULL;
CREATE INDEX servers_to_check ON servers (check_at);
CREATE INDEX champion_roles_by_manager ON champion_roles (chosen_by);
CREATE INDEX role_holders_by_user ON role_holders (user_id);
CREATE INDEX exclusions_by_player ON exclusions (player_id);
CREATE INDEX shared_tables_by_starter ON shared_tables (starter_id);
CREATE INDEX shared_tables_by_server ON shared_tables (server_id);
CREATE INDEX shared_changes_by_player ON shared_changes (player_id);
CREATE INDEX shared_games_to_show ON games (touched_at) WHERE unshown AND kind IN ('shared', 'shared-puzzle');
COMMIT;
