-- A push about an ending or an answer is sent only while that is unread, and the first release kept no such mark.
UPDATE "seats" SET "notes" = coalesce("notes", '[]') || "owed"."items"
FROM (
  SELECT "match_id" AS "match", "seat" AS "number", jsonb_agg(DISTINCT jsonb_build_object('type', "type", 'by', (
    SELECT min("seat") FROM "seats" "actor"
    WHERE "actor"."match_id" = "seats"."match_id" AND "actor"."player_id"::text = "payload"->>'who'))) AS "items"
  FROM "jobs"
  JOIN "seats" ON "match_id" = ("payload"->>'matchId')::uuid AND "player_id" = ("payload"->>'playerId')::uuid,
  LATERAL (SELECT CASE WHEN "payload"->>'kind' = 'match.ended' THEN 'ended'
    WHEN "payload"->>'step' IN ('answered', 'passedOn') THEN 'answered' END AS "type") "told"
  WHERE "kind" = 'push' AND "type" IS NOT NULL
    AND NOT coalesce("notes", '[]') @> jsonb_build_array(jsonb_build_object('type', "type"))
  GROUP BY 1, 2
) "owed"
WHERE "match_id" = "match" AND "seat" = "number";
