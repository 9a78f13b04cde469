/** What web/main.js leaves in the page. */
declare const pinhole: import('../../web/page.js').Page;
