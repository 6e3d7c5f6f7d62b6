// Stands in for the module of Node that xz-decompress asks for, and does not use in a browser.
export {};
