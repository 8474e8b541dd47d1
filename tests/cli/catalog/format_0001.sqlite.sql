-- A catalog of format 0001 with invented cards, as SQLite dumps it. It must always open.
CREATE TABLE apnap_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT apnap_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "apnap_version" VALUES('0001');
CREATE TABLE catalog_cards (
	oracle_id TEXT NOT NULL,
	printing_id TEXT NOT NULL,
	name TEXT NOT NULL,
	full_name TEXT NOT NULL,
	layout TEXT NOT NULL,
	mana_cost TEXT NOT NULL,
	type_line TEXT NOT NULL,
	oracle_text TEXT NOT NULL,
	colors TEXT NOT NULL,
	color_identity TEXT NOT NULL,
	is_extra BOOLEAN NOT NULL,
	mana_value DOUBLE NOT NULL,
	legalities JSON NOT NULL,
	first_released DATE,
	name_key TEXT NOT NULL,
	full_name_key TEXT NOT NULL,
	cost_key TEXT NOT NULL,
	type_key TEXT NOT NULL,
	text_key TEXT NOT NULL,
	PRIMARY KEY (oracle_id)
);
INSERT INTO "catalog_cards" VALUES('1fe5aa2e-cdc7-5229-a1c5-0b563b366635','e040b435-ecca-50a5-9715-05537efd3595','Zap','Zap','normal','{R}','Instant','Zap stings.','R','R',0,1.0,'{"standard": "not_legal", "modern": "legal", "vintage": "legal"}','2020-01-01','zap','zap','|R|',' instant ','zap stings.');
INSERT INTO "catalog_cards" VALUES('c49ae7a9-4833-5119-934d-229964973123','aadf90c1-238e-59b0-8f9b-fc0a51e1aced','Pupa','Pupa // Moth','transform','{1}{G}','Creature — Insect // Creature — Insect','
//
','G','G',0,2.0,'{"standard": "not_legal", "modern": "legal", "vintage": "legal"}','2020-01-01','pupa','pupa // moth','|1 G|',' creature - insect // creature - insect ','//');
CREATE TABLE catalog_imports (
	id INTEGER NOT NULL,
	source TEXT NOT NULL,
	date DATE NOT NULL,
	formats JSON NOT NULL,
	validators JSON NOT NULL,
	printings INTEGER NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "catalog_imports" VALUES(1,'default-cards-20260731210300.jsonl.gz','2026-07-31','["modern", "standard", "vintage"]','{"sha256": "3efcc1579b505023cc5fffd7dd07be63747fb09adc6f3202977ded9fa6683bcb"}',3);
CREATE TABLE catalog_printings (
	id TEXT NOT NULL,
	oracle_id TEXT NOT NULL,
	import_id INTEGER NOT NULL,
	set_code TEXT NOT NULL,
	collector_number TEXT NOT NULL,
	lang TEXT NOT NULL,
	rarity TEXT NOT NULL,
	released DATE,
	raw TEXT NOT NULL,
	PRIMARY KEY (id),
	FOREIGN KEY(oracle_id) REFERENCES catalog_cards (oracle_id)
);
INSERT INTO "catalog_printings" VALUES('3980dd4e-1dfa-5750-88b2-586dbcb7dc60','1fe5aa2e-cdc7-5229-a1c5-0b563b366635',1,'aaa','1','en','common','2020-01-01','{"object": "card", "id": "3980dd4e-1dfa-5750-88b2-586dbcb7dc60", "oracle_id": "1fe5aa2e-cdc7-5229-a1c5-0b563b366635", "name": "Zap", "lang": "en", "released_at": "2020-01-01", "layout": "normal", "mana_cost": "{R}", "cmc": 1.0, "type_line": "Instant", "oracle_text": "Zap stings.", "colors": ["R"], "color_identity": ["R"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "aaa", "collector_number": "1", "rarity": "common"}');
INSERT INTO "catalog_printings" VALUES('e040b435-ecca-50a5-9715-05537efd3595','1fe5aa2e-cdc7-5229-a1c5-0b563b366635',1,'bbb','1','en','common','2022-02-02','{"object": "card", "id": "e040b435-ecca-50a5-9715-05537efd3595", "oracle_id": "1fe5aa2e-cdc7-5229-a1c5-0b563b366635", "name": "Zap", "lang": "en", "released_at": "2022-02-02", "layout": "normal", "mana_cost": "{R}", "cmc": 1.0, "type_line": "Instant", "oracle_text": "Zap stings.", "colors": ["R"], "color_identity": ["R"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "bbb", "collector_number": "1", "rarity": "common"}');
INSERT INTO "catalog_printings" VALUES('aadf90c1-238e-59b0-8f9b-fc0a51e1aced','c49ae7a9-4833-5119-934d-229964973123',1,'aaa','1','en','common','2020-01-01','{"object": "card", "id": "aadf90c1-238e-59b0-8f9b-fc0a51e1aced", "oracle_id": "c49ae7a9-4833-5119-934d-229964973123", "name": "Pupa // Moth", "lang": "en", "released_at": "2020-01-01", "layout": "transform", "cmc": 2.0, "type_line": "Creature — Insect // Creature — Insect", "color_identity": ["G"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "aaa", "collector_number": "1", "rarity": "common", "card_faces": [{"name": "Pupa", "mana_cost": "{1}{G}", "type_line": "Creature — Insect", "colors": ["G"], "oracle_text": "", "artist": "A painter", "image_uris": {"art_crop": "https://cards.example/Pupa.jpg"}}, {"name": "Moth", "mana_cost": "", "type_line": "Creature — Insect", "colors": ["G"], "oracle_text": "", "artist": "A painter", "image_uris": {"art_crop": "https://cards.example/Moth.jpg"}}]}');
CREATE INDEX ix_catalog_cards_name_key ON catalog_cards (name_key);
CREATE INDEX ix_catalog_cards_full_name_key ON catalog_cards (full_name_key);
CREATE INDEX ix_catalog_printings_import_id ON catalog_printings (import_id);
CREATE INDEX ix_catalog_printings_set_code ON catalog_printings (set_code);
CREATE INDEX ix_catalog_printings_card ON catalog_printings (oracle_id, released);
