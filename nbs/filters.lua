-- README.md stands one folder above the pages and the picture that it links to.
function Link(link)
  if quarto.doc.is_format("gfm") and link.target:match("%.ipynb") then
    link.target = "nbs/" .. link.target:gsub("^%./", "")
  end
  return link
end

function Image(image)
  if quarto.doc.is_format("gfm") then
    image.src = "nbs/" .. image.src:gsub("^%./", "")
  end
  return image
end

-- Quarto loads RequireJS and jQuery from the network for any HTML output. Ours are plain tables, and need neither.
function Meta(meta)
  if meta["header-includes"] then
    meta["header-includes"] = meta["header-includes"]:filter(function(include)
      return not tostring(include):match("requirejs")
    end)
  end
  return meta
end
