import js from '@eslint/js';
import globals from 'globals';

// Names from a scene must stay text, so nothing may parse markup.
const markup = ['innerHTML', 'outerHTML', 'insertAdjacentHTML'];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', 100],
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['src/**'],
    languageOptions: { globals: globals.browser },
    rules: { 'no-restricted-properties': ['error', ...markup.map((property) => ({ property }))] },
  },
  {
    files: ['bench/**', 'test/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
