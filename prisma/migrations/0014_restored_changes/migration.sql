-- AlterTable
ALTER TABLE "uptime" ADD COLUMN     "restored_at" TIMESTAMPTZ(3),
ADD COLUMN     "restored_change_no" BIGINT;
