export * from "#engine/duplicate-filter";
export * from "#engine/engine";
export * from "#engine/events";
export * from "#engine/scheduler";
export * from "#engine/scraper";
