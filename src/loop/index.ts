export * from "#loop/deferred";
export * from "#loop/deferred-list";
export * from "#loop/errors";
export * from "#loop/inline-callbacks";
export * from "#loop/reactor";
