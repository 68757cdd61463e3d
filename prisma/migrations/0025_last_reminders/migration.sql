-- A turn with no time limit that has had its first reminder is owed the last one.
UPDATE "matches" SET "remind_at" = "claimable_at" - interval '3 days'
WHERE "status" = 'playing' AND "pace" = 'anytime' AND "remind_at" IS NULL AND "finish_by" IS NULL AND "claimable_at" > now()
  AND EXISTS (SELECT FROM "seats" WHERE "match_id" = "matches"."id" AND "seat" = 1);
