package org.pinhole.viewer;

import android.content.ClipData;
import android.content.ContentResolver;
import android.content.Intent;
import android.database.Cursor;
import android.net.Uri;
import android.provider.DocumentsContract;
import android.provider.DocumentsContract.Document;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Describes and lists the files and folders of document providers. */
final class Documents {
  private Documents() {}

  /** What a picker's answer or another app's request holds. A folder's URI becomes one that can be described. */
  static String[] urisOf(Intent intent) {
    List<Uri> all = new ArrayList<>();
    all.add(intent.getData());
    ClipData clip = intent.getClipData();
    for (int i = 0; clip != null && i < clip.getItemCount(); ++i) all.add(clip.getItemAt(i).getUri());
    Set<String> uris = new LinkedHashSet<>();
    for (Uri uri : all) {
      // A file: URI would be opened with Pinhole's rights, not with the sender's.
      if (uri == null || !ContentResolver.SCHEME_CONTENT.equals(uri.getScheme())) continue;
      boolean tree = DocumentsContract.isTreeUri(uri) && uri.getPathSegments().size() == 2;
      uris.add((tree ? within(uri, DocumentsContract.getTreeDocumentId(uri)) : uri).toString());
    }
    return uris.toArray(new String[0]);
  }

  static Bridge.Entry describe(ContentResolver resolver, Uri uri) {
    try (Cursor row = resolver.query(uri, null, null, null, null)) {
      return row != null && row.moveToFirst() ? entryOf(uri, row)
                                              : new Bridge.Entry(uri.toString(), uri.getLastPathSegment(), false, 0);
    }
  }

  static Bridge.Entry[] list(ContentResolver resolver, Uri folder) throws IOException {
    Uri children = DocumentsContract.buildChildDocumentsUriUsingTree(folder, DocumentsContract.getDocumentId(folder));
    List<Bridge.Entry> entries = new ArrayList<>();
    try (Cursor rows = resolver.query(children, null, null, null, null)) {
      if (rows == null) throw new FileNotFoundException("the folder could not be listed");
      while (rows.moveToNext()) entries.add(entryOf(within(folder, textOf(rows, Document.COLUMN_DOCUMENT_ID)), rows));
    }
    return entries.toArray(new Bridge.Entry[0]);
  }

  private static Uri within(Uri tree, String id) {
    return DocumentsContract.buildDocumentUriUsingTree(tree, id);
  }

  /** A provider that is no document provider has only the columns of the name and the size, or not even those. */
  private static Bridge.Entry entryOf(Uri uri, Cursor row) {
    String name = textOf(row, Document.COLUMN_DISPLAY_NAME);
    boolean folder = Document.MIME_TYPE_DIR.equals(textOf(row, Document.COLUMN_MIME_TYPE));
    int size = row.getColumnIndex(Document.COLUMN_SIZE);
    return new Bridge.Entry(uri.toString(), name != null ? name : uri.getLastPathSegment(), folder,
        size < 0 || row.isNull(size) ? 0 : row.getLong(size));
  }

  private static String textOf(Cursor row, String column) {
    int index = row.getColumnIndex(column);
    return index < 0 ? null : row.getString(index);
  }
}
