/** @file `npm run demo`: sets up, then runs the demo on the host's Node. */

import { HOST_NODE } from "../tests/host/paths.js";
import { installHost, installTools } from "./setup.js";
import { step } from "./step.js";

installTools();
installHost();
step("The demo", [HOST_NODE, "demo/main.js"]);
