export { expect } from "@playwright/test";

export * from "./agent";
export * from "./fixtures";
export * from "./pages";
export * from "./programs";
export * from "./server";
