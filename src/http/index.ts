export * from "#http/download";
export * from "#http/errors";
export * from "#http/input";
export * from "#http/request";
export * from "#http/response";
export * from "#http/selector";
