export * from "#spiders/crawl-spider";
export * from "#spiders/link-extractor";
export * from "#spiders/outputs";
export * from "#spiders/spider";
