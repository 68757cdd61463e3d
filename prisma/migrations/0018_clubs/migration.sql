ALTER TABLE "players" ADD COLUMN "unclaimed" BOOLEAN NOT NULL DEFAULT false;
CREATE INDEX "players_unclaimed_idx" ON "players"("id") WHERE (unclaimed AND (NOT deleted));

ALTER TABLE "seats" ADD COLUMN "linked_by" UUID;
CREATE INDEX "seat_keys_made_by_idx" ON "seat_keys"("made_by") WHERE (made_by IS NOT NULL);

ALTER TABLE "entrants"
  ADD COLUMN "entrant_id" UUID,
  ADD COLUMN "place" SMALLINT NOT NULL DEFAULT 0,
  ADD COLUMN "receipt" JSONB;
-- Every entrant so far is one player, and is known by that player's id.
ALTER TABLE "entrants" ALTER COLUMN "entrant_id" TYPE UUID USING "player_id", ALTER COLUMN "entrant_id" SET NOT NULL;

ALTER TABLE "fixtures"
  ADD COLUMN "group_no" SMALLINT,
  ADD COLUMN "by_withdrawal" BOOLEAN NOT NULL DEFAULT false;
UPDATE "fixtures" SET "by_withdrawal" = true
FROM "entrants"
WHERE "entrants"."competition_id" = "fixtures"."competition_id" AND "withdrawn" AND "decided_by" = 'walkover'
  AND "player_id" IN ("first_id", "second_id") AND "player_id" <> "winner_id";
