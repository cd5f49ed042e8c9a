module.exports = [
  require("@eslint/js").configs.recommended,
  {
    // The dashboard's scripts are served as one file, so they share a global scope.
    languageOptions: { sourceType: "script" },
    // Undefined names are left to tsc, which knows the browser's.
    rules: { "no-undef": "off" },
  },
  {
    files: ["flr-client/app/scripts/*.js", "**/modules/**/*.js"],
    languageOptions: { sourceType: "module" },
  },
];
