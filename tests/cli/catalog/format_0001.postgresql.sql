-- A catalog of format 0001 with invented cards, as pg_dump gives it. It must always open.
CREATE TABLE public.apnap_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.catalog_cards (
    oracle_id text NOT NULL COLLATE pg_catalog."C",
    printing_id text NOT NULL COLLATE pg_catalog."C",
    name text NOT NULL,
    full_name text NOT NULL,
    layout text NOT NULL,
    mana_cost text NOT NULL,
    type_line text NOT NULL,
    oracle_text text NOT NULL,
    colors text NOT NULL,
    color_identity text NOT NULL,
    is_extra boolean NOT NULL,
    mana_value double precision NOT NULL,
    legalities json NOT NULL,
    first_released date,
    name_key text NOT NULL COLLATE pg_catalog."C",
    full_name_key text NOT NULL COLLATE pg_catalog."C",
    cost_key text NOT NULL COLLATE pg_catalog."C",
    type_key text NOT NULL COLLATE pg_catalog."C",
    text_key text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.catalog_imports (
    id integer NOT NULL,
    source text NOT NULL,
    date date NOT NULL,
    formats json NOT NULL,
    validators json NOT NULL,
    printings integer NOT NULL
);
CREATE TABLE public.catalog_printings (
    id text NOT NULL COLLATE pg_catalog."C",
    oracle_id text NOT NULL COLLATE pg_catalog."C",
    import_id integer NOT NULL,
    set_code text NOT NULL,
    collector_number text NOT NULL,
    lang text NOT NULL,
    rarity text NOT NULL,
    released date,
    raw text NOT NULL
);
INSERT INTO public.apnap_version VALUES ('0001');
INSERT INTO public.catalog_cards VALUES ('1fe5aa2e-cdc7-5229-a1c5-0b563b366635', 'e040b435-ecca-50a5-9715-05537efd3595', 'Zap', 'Zap', 'normal', '{R}', 'Instant', 'Zap stings.', 'R', 'R', false, 1, '{"standard": "not_legal", "modern": "legal", "vintage": "legal"}', '2020-01-01', 'zap', 'zap', '|R|', ' instant ', 'zap stings.');
INSERT INTO public.catalog_cards VALUES ('c49ae7a9-4833-5119-934d-229964973123', 'aadf90c1-238e-59b0-8f9b-fc0a51e1aced', 'Pupa', 'Pupa // Moth', 'transform', '{1}{G}', 'Creature — Insect // Creature — Insect', '
//
', 'G', 'G', false, 2, '{"standard": "not_legal", "modern": "legal", "vintage": "legal"}', '2020-01-01', 'pupa', 'pupa // moth', '|1 G|', ' creature - insect // creature - insect ', '//');
INSERT INTO public.catalog_imports VALUES (1, 'default-cards-20260731210300.jsonl.gz', '2026-07-31', '["modern", "standard", "vintage"]', '{"sha256": "3efcc1579b505023cc5fffd7dd07be63747fb09adc6f3202977ded9fa6683bcb"}', 3);
INSERT INTO public.catalog_printings VALUES ('3980dd4e-1dfa-5750-88b2-586dbcb7dc60', '1fe5aa2e-cdc7-5229-a1c5-0b563b366635', 1, 'aaa', '1', 'en', 'common', '2020-01-01', '{"object": "card", "id": "3980dd4e-1dfa-5750-88b2-586dbcb7dc60", "oracle_id": "1fe5aa2e-cdc7-5229-a1c5-0b563b366635", "name": "Zap", "lang": "en", "released_at": "2020-01-01", "layout": "normal", "mana_cost": "{R}", "cmc": 1.0, "type_line": "Instant", "oracle_text": "Zap stings.", "colors": ["R"], "color_identity": ["R"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "aaa", "collector_number": "1", "rarity": "common"}');
INSERT INTO public.catalog_printings VALUES ('e040b435-ecca-50a5-9715-05537efd3595', '1fe5aa2e-cdc7-5229-a1c5-0b563b366635', 1, 'bbb', '1', 'en', 'common', '2022-02-02', '{"object": "card", "id": "e040b435-ecca-50a5-9715-05537efd3595", "oracle_id": "1fe5aa2e-cdc7-5229-a1c5-0b563b366635", "name": "Zap", "lang": "en", "released_at": "2022-02-02", "layout": "normal", "mana_cost": "{R}", "cmc": 1.0, "type_line": "Instant", "oracle_text": "Zap stings.", "colors": ["R"], "color_identity": ["R"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "bbb", "collector_number": "1", "rarity": "common"}');
INSERT INTO public.catalog_printings VALUES ('aadf90c1-238e-59b0-8f9b-fc0a51e1aced', 'c49ae7a9-4833-5119-934d-229964973123', 1, 'aaa', '1', 'en', 'common', '2020-01-01', '{"object": "card", "id": "aadf90c1-238e-59b0-8f9b-fc0a51e1aced", "oracle_id": "c49ae7a9-4833-5119-934d-229964973123", "name": "Pupa // Moth", "lang": "en", "released_at": "2020-01-01", "layout": "transform", "cmc": 2.0, "type_line": "Creature — Insect // Creature — Insect", "color_identity": ["G"], "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"}, "set": "aaa", "collector_number": "1", "rarity": "common", "card_faces": [{"name": "Pupa", "mana_cost": "{1}{G}", "type_line": "Creature — Insect", "colors": ["G"], "oracle_text": "", "artist": "A painter", "image_uris": {"art_crop": "https://cards.example/Pupa.jpg"}}, {"name": "Moth", "mana_cost": "", "type_line": "Creature — Insect", "colors": ["G"], "oracle_text": "", "artist": "A painter", "image_uris": {"art_crop": "https://cards.example/Moth.jpg"}}]}');
ALTER TABLE ONLY public.apnap_version
    ADD CONSTRAINT apnap_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.catalog_cards
    ADD CONSTRAINT catalog_cards_pkey PRIMARY KEY (oracle_id);
ALTER TABLE ONLY public.catalog_imports
    ADD CONSTRAINT catalog_imports_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.catalog_printings
    ADD CONSTRAINT catalog_printings_pkey PRIMARY KEY (id);
CREATE INDEX ix_catalog_cards_full_name_key ON public.catalog_cards USING btree (full_name_key);
CREATE INDEX ix_catalog_cards_name_key ON public.catalog_cards USING btree (name_key);
CREATE INDEX ix_catalog_printings_card ON public.catalog_printings USING btree (oracle_id, released);
CREATE INDEX ix_catalog_printings_import_id ON public.catalog_printings USING btree (import_id);
CREATE INDEX ix_catalog_printings_set_code ON public.catalog_printings USING btree (set_code);
ALTER TABLE ONLY public.catalog_printings
    ADD CONSTRAINT catalog_printings_oracle_id_fkey FOREIGN KEY (oracle_id) REFERENCES public.catalog_cards(oracle_id);
