// The Dockerfile runs this, and copies the folder into the image.
import { writeAppFolder } from './app-folder.ts';

writeAppFolder(process.argv[2]);
