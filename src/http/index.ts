export * from "#http/download";
export * from "#http/errors";
export * from "#http/options";
export * from "#http/request";
export * from "#http/response";
export * from "#http/selector";
export * from "#http/url";
