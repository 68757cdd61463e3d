-- A shot adds an entry to each index that holds its match, so these no longer hold nulls.
DROP INDEX "matches_code_key", "matches_invite_token_key", "matches_watch_token_key", "matches_pace_deadline_idx",
  "matches_remind_at_idx";
CREATE UNIQUE INDEX "matches_code_key" ON "matches"("code") WHERE (code IS NOT NULL);
CREATE UNIQUE INDEX "matches_invite_token_key" ON "matches"("invite_token") WHERE (invite_token IS NOT NULL);
CREATE UNIQUE INDEX "matches_watch_token_key" ON "matches"("watch_token") WHERE (watch_token IS NOT NULL);
CREATE INDEX "matches_pace_deadline_idx" ON "matches"("pace", "deadline") WHERE (deadline IS NOT NULL);
CREATE INDEX "matches_remind_at_idx" ON "matches"("remind_at") WHERE (remind_at IS NOT NULL);
