// One process runs all of this folder's suites, because starting one costs more than most of them.
import "./network.ts";
import "./redirects.ts";
import "./urls.ts";
import "./pages.ts";
import "./untidy.ts";
import "./user-code.ts";
import "./stopping.ts";
import "./command.ts";
