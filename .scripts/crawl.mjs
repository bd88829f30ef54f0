// `npm run crawl`. npm runs a script from the top of the checkout, but paths should start where the user stands.
process.chdir(process.env.INIT_CWD ?? ".");
await import("#cli/main");
