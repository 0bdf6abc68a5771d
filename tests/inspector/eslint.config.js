// `make lint` runs it from the top of the project.
const { configs } = require("@eslint/js");

module.exports = [
    configs.recommended,
    {
        // tsc knows the browser's globals, and those that the page's scripts share.
        rules: {
            "no-undef": "off",
            "no-unused-vars": ["error", { vars: "local" }],
            "eqeqeq": "error",
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["port/inspector/page/*.js"],
        languageOptions: { sourceType: "script" },
        rules: {
            "no-eval": "error",
            "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
                (property) => ({ property, message: "Text from a game must stay text." }))],
        },
    },
];
