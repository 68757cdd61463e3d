CREATE TYPE "invite_form" AS ENUM ('token', 'code');

ALTER TABLE "seats" ADD COLUMN "joined_by" "invite_form", ADD COLUMN "unconfirmed" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "messages" ADD COLUMN "deleted_at" TIMESTAMPTZ(3);

-- Invites that are still open keep their code, and gain a token for the links that are shared from now on.
ALTER TABLE "matches" ADD COLUMN "invite_token" TEXT;
UPDATE "matches" SET "invite_token" = upper(left(md5(gen_random_uuid()::text), 26))
WHERE "code" IS NOT NULL AND "status" <> 'cancelled'
  AND EXISTS (SELECT FROM "seats" WHERE "match_id" = "matches"."id" AND "player_id" IS NULL);
CREATE UNIQUE INDEX "matches_invite_token_key" ON "matches"("invite_token");

ALTER TABLE "competitions" ADD COLUMN "invite_token" TEXT;
UPDATE "competitions" SET "invite_token" = upper(left(md5(gen_random_uuid()::text), 28));
ALTER TABLE "competitions" ALTER COLUMN "invite_token" SET NOT NULL;
CREATE UNIQUE INDEX "competitions_invite_token_key" ON "competitions"("invite_token");
