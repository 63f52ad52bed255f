package io.forager.app.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.app.http.Request;
import io.forager.app.http.Route;
import io.forager.catalog.pipeline.SourceFiles;
import io.forager.metastore.internal.pipeline.SourceFolders;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The SQL files that pipelines are made from. A folder exists while it holds a file. */
final class WorkspaceRoutes {
  private static final String PREFIX = "/api/2.0/workspace/";
  private static final String PATH = "path";
  private static final String PATH_HELP = "Such as /Users/NAME/orders.sql";
  private static final String READING = "Any path outside other principals' folders in /Users";
  private static final String WRITING =
      "A path in the caller's own folder in /Users, or in /Shared; any for a workspace admin";

  /** Each keeps the text as it is. */
  enum Format {
    SOURCE,
    AUTO,
    RAW
  }

  enum Language {
    SQL
  }

  enum ObjectType {
    FILE,
    DIRECTORY
  }

  record FileImport(
      String path,
      byte @Nullable [] content,
      @Nullable Format format,
      @Nullable Language language,
      boolean overwrite) {}

  record FileExport(byte[] content, String fileType) {}

  record FileRemoval(String path, boolean recursive) {}

  record Folder(String path) {}

  record ObjectInfo(String path, ObjectType objectType, @Nullable Long modifiedAt) {}

  record ObjectList(List<ObjectInfo> objects) {}

  private WorkspaceRoutes() {}

  static List<Route> routes() {
    return List.of(
        Route.post(PREFIX + "import", "Store a SQL file, in UTF-8")
            .needs(WRITING)
            .takes(
                FileImport.class,
                (request, file) -> files(request).put(file.path, text(file), file.overwrite)),
        Route.get(PREFIX + "export", "Get a file")
            .needs(READING)
            .query(PATH, PATH_HELP)
            .gives(
                FileExport.class,
                request ->
                    new FileExport(
                        files(request).get(request.required(PATH)).text().getBytes(UTF_8), "sql")),
        Route.get(PREFIX + "get-status", "Describe a file or folder")
            .needs(READING)
            .query(PATH, PATH_HELP)
            .gives(ObjectInfo.class, WorkspaceRoutes::status),
        Route.get(PREFIX + "list", "List a folder")
            .needs(READING)
            .query(PATH, "Such as /Users/NAME")
            .gives(ObjectList.class, WorkspaceRoutes::list),
        Route.post(PREFIX + "mkdirs", "Check a folder's path; folders need no making")
            .needs(READING)
            .takes(Folder.class, (request, folder) -> files(request).list(folder.path)),
        Route.post(PREFIX + "delete", "Delete a file or folder")
            .needs(WRITING)
            .takes(
                FileRemoval.class,
                (request, removal) -> files(request).delete(removal.path, removal.recursive)));
  }

  private static SourceFiles files(Request request) {
    return request.service(SourceFiles.class);
  }

  private static String text(FileImport file) {
    try {
      return file.content == null
          ? ""
          : UTF_8.newDecoder().decode(ByteBuffer.wrap(file.content)).toString();
    } catch (CharacterCodingException e) {
      throw Request.invalid("The content of " + file.path + " is not text in UTF-8");
    }
  }

  private static ObjectInfo status(Request request) {
    String path = request.required(PATH);
    return files(request).list(path).isEmpty()
        ? info(files(request).get(path))
        : new ObjectInfo(path, ObjectType.DIRECTORY, null);
  }

  private static ObjectList list(Request request) {
    String folder = request.required(PATH);
    int childStart = SourceFolders.normalize(folder).length() + 1;
    return new ObjectList(
        files(request).list(folder).stream()
            .map(
                file -> {
                  int slash = file.path().indexOf('/', childStart);
                  return slash < 0
                      ? info(file)
                      : new ObjectInfo(file.path().substring(0, slash), ObjectType.DIRECTORY, null);
                })
            .distinct()
            .toList());
  }

  private static ObjectInfo info(SourceFiles.File file) {
    return new ObjectInfo(file.path(), ObjectType.FILE, file.modifiedMillis());
  }
}
