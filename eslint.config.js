import js from '@eslint/js';
import globals from 'globals';

const fromTheBuild = { STANDALONE: 'readonly', ASSETS: 'readonly', EARLY_STEPS: 'readonly', RELEASE: 'readonly' };

export default [
  { ignores: ['build*/', 'android/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'prefer-const': 'error',
    },
  },
  { files: ['web/*.js'], languageOptions: { globals: { ...globals.browser, ...fromTheBuild } } },
  { files: ['web/workers/**/*.js'], languageOptions: { globals: { ...globals.worker, ...fromTheBuild } } },
  // Tests and the benchmark run in Node.js, and send functions to the page.
  { files: ['web/build/*.js', 'tests/web/*.js', 'bench/web/*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['tests/web/*.js', 'bench/web/*.js'],
    languageOptions: { globals: { ...globals.browser, pinhole: 'readonly' } },
  },
];
