package io.forager.scan.internal.function;

import static io.forager.catalog.DataType.BIGINT;
import static io.forager.catalog.DataType.BINARY;
import static io.forager.catalog.DataType.BOOLEAN;
import static io.forager.catalog.DataType.INT;
import static io.forager.catalog.DataType.STRING;
import static io.forager.scan.internal.function.Declaration.ANY_NUMBER;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.forager.catalog.DataType;
import io.forager.scan.internal.expr.Comparison;
import io.forager.scan.internal.expr.Expr;
import io.forager.scan.internal.expr.Exprs;
import io.forager.scan.internal.function.RowKernel.Mode;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** Converts between bytes, numbers and their spellings. */
final class Encodings {
  private static final HexFormat HEX = HexFormat.of().withUpperCase();
  private static final List<DataType> TEXT = List.of(STRING);
  private static final List<DataType> BYTES = List.of(BINARY);
  private static final Set<String> CHARSETS =
      Set.of("US-ASCII", "ISO-8859-1", "UTF-8", "UTF-16BE", "UTF-16LE", "UTF-16", "UTF-32");

  private Encodings() {}

  static void declare(Functions functions) {
    functions
        .declare("hex", "x", "An integer, string or binary value in hexadecimal digits.")
        .overload(
            STRING,
            TEXT,
            row -> row.setString(HEX.formatHex(row.data(0), row.start(0), row.end(0))))
        .binder(
            1,
            1,
            (exprs, given) ->
                !given.get(0).type().isNumeric()
                    ? null
                    : Builtin.of(
                            "hex",
                            Mode.STRICT,
                            row ->
                                row.setString(
                                    Long.toHexString(row.getLong(0)).toUpperCase(Locale.ROOT)))
                        .call(STRING, List.of(exprs.coerce(given.get(0), BIGINT))));
    functions
        .declare("unhex", "s", "The bytes that hexadecimal digits spell, or NULL.")
        .mode(Mode.LENIENT)
        .overload(BINARY, TEXT, row -> row.setBytes(unhex(row.getString(0))));
    functions
        .declare("bin", "n", "A BIGINT in binary digits.")
        .overload(
            STRING, List.of(BIGINT), row -> row.setString(Long.toBinaryString(row.getLong(0))));
    functions
        .declare(
            "conv",
            "digits, from_base, to_base",
            "An unsigned 64-bit number in another base; signed if to_base is negative.")
        .overload(STRING, List.of(STRING, INT, INT), Encodings::convertBase);
    functions
        .declare("base64", "bytes", "The bytes in Base64, in lines of 76 characters.")
        .overload(
            STRING, BYTES, row -> row.setBytes(Base64.getMimeEncoder().encode(row.getBytes(0))));
    functions
        .declare("unbase64", "s", "The bytes that Base64 text spells.")
        .overload(
            BINARY, TEXT, row -> row.setBytes(Base64.getMimeDecoder().decode(row.getBytes(0))));
    functions
        .declare(
            "to_binary",
            "s[, format]",
            "The bytes that s spells in 'hex', the default, 'base64' or 'utf-8'.")
        .generic(1, 2, Encodings::typeToBinary, Encodings::toBinary);
    functions
        .declare("try_to_binary", "s[, format]", "As to_binary, but NULL where that fails.")
        .mode(Mode.LENIENT)
        .generic(1, 2, Encodings::typeToBinary, Encodings::toBinary);
    functions
        .declare(
            "encode",
            "s, charset",
            "The bytes of s in US-ASCII, ISO-8859-1, UTF-8, UTF-16, UTF-16BE, UTF-16LE or UTF-32.")
        .overload(BINARY, List.of(STRING, STRING), Encodings::encode);
    functions
        .declare(
            "decode",
            "bytes, charset | x, key, result, ...[, otherwise]",
            "The text that bytes spell; or, with more arguments, the result after the first key that equals x.")
        .binder(3, ANY_NUMBER, Encodings::bindChoice)
        .overload(STRING, List.of(BINARY, STRING), Encodings::decode);
    functions
        .declare("ascii", "s", "The code point of the first character, or 0.")
        .overload(
            INT, TEXT, row -> row.setInt(row.length(0) == 0 ? 0 : row.getString(0).codePointAt(0)));
    functions
        .declare("chr char", "n", "The character whose code is n modulo 256; '' if n is negative.")
        .overload(
            STRING,
            List.of(BIGINT),
            row ->
                row.setString(
                    row.getLong(0) < 0 ? "" : Character.toString((char) (row.getLong(0) & 0xff))));
    functions
        .declare("octet_length", "s", "The number of bytes.")
        .overload(INT, TEXT, row -> row.setInt(row.length(0)));
    functions
        .declare("bit_length", "s", "The number of bits.")
        .overload(INT, TEXT, row -> row.setInt(Math.multiplyExact(row.length(0), Byte.SIZE)));
    functions
        .declare("is_valid_utf8", "s", "Whether the bytes of s are well-formed UTF-8.")
        .overload(
            BOOLEAN,
            TEXT,
            row ->
                row.setBoolean(Arrays.equals(row.getBytes(0), row.getString(0).getBytes(UTF_8))));
    functions
        .declare("make_valid_utf8", "s", "s with U+FFFD for each ill-formed sequence.")
        .overload(STRING, TEXT, row -> row.setString(row.getString(0)));
  }

  private static byte[] unhex(String digits) {
    return HEX.parseHex(digits.length() % 2 == 0 ? digits : "0" + digits);
  }

  private static DataType typeToBinary(Arguments call) {
    call.optional(1, "hex");
    call.coerce(0, STRING);
    Object format = call.constant(1, STRING);
    call.require(
        format == null
            || Set.of("hex", "base64", "utf-8", "utf8")
                .contains(format.toString().toLowerCase(Locale.ROOT)));
    return BINARY;
  }

  private static void toBinary(Row row) {
    row.setBytes(
        switch (row.getString(1).toLowerCase(Locale.ROOT)) {
          case "hex" -> unhex(row.getString(0));
          case "base64" ->
              Base64.getDecoder().decode(row.getString(0).replaceAll("(?<!=)\\s++|\\s++$", ""));
          default -> row.getBytes(0);
        });
  }

  /** Reads digits up to the first character that is none. */
  private static void convertBase(Row row) {
    int from = row.getInt(1);
    long to = Math.abs((long) row.getInt(2));
    String text = row.getString(0).trim();
    if (Math.min(from, to) < Character.MIN_RADIX
        || Math.max(from, to) > Character.MAX_RADIX
        || text.isEmpty()) {
      row.setNull();
      return;
    }
    boolean negative = text.startsWith("-");
    int start = negative ? 1 : 0;
    int end = start;
    while (end < text.length()
        && text.charAt(end) <= 'z'
        && Character.digit(text.charAt(end), from) >= 0) {
      end++;
    }
    long value = start == end ? 0 : Long.parseUnsignedLong(text, start, end, from);
    String digits =
        row.getInt(2) > 0
            ? Long.toUnsignedString(!negative ? value : value < 0 ? -1 : -value, (int) to)
            : (negative || value < 0 ? "-" : "")
                + Long.toUnsignedString(value < 0 ? -value : value, (int) to);
    row.setString(digits.toUpperCase(Locale.ROOT));
  }

  private static Charset charset(Row row) {
    return row.derive(
        1,
        Charset.class,
        name -> {
          if (!CHARSETS.contains(name.toUpperCase(Locale.ROOT))) {
            throw new IllegalArgumentException(
                "'" + name + "' is not one of " + new TreeSet<>(CHARSETS));
          }
          return Charset.forName(name);
        });
  }

  private static void encode(Row row) {
    if (!charset(row).newEncoder().canEncode(row.getString(0))) {
      throw new IllegalArgumentException(
          "the text has a character that " + charset(row) + " lacks");
    }
    row.setBytes(row.getString(0).getBytes(charset(row)));
  }

  private static void decode(Row row) {
    try {
      row.setString(
          charset(row)
              .newDecoder()
              .decode(ByteBuffer.wrap(row.data(0), row.start(0), row.length(0)))
              .toString());
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the bytes are not " + charset(row), e);
    }
  }

  private static Expr bindChoice(Exprs exprs, List<Expr> arguments) {
    List<Expr> conditions = new ArrayList<>();
    List<Expr> results = new ArrayList<>();
    for (int i = 1; i + 1 < arguments.size(); i += 2) {
      conditions.add(exprs.compare(Comparison.NOT_DISTINCT, arguments.get(0), arguments.get(i)));
      results.add(arguments.get(i + 1));
    }
    return exprs.caseWhen(
        conditions,
        results,
        arguments.size() % 2 == 0 ? arguments.get(arguments.size() - 1) : null);
  }
}
